//! The judge's ends of a program's stdin, stdout and stderr.

use super::ready::ready;
use crate::model::Channel;
use crate::sandbox::backend::Capture;
use rustix::buffer::spare_capacity;
use rustix::event::PollFlags;
use rustix::fs::{Mode, OFlags, fcntl_setfl};
use rustix::io::{Errno, FdFlags, fcntl_setfd, retry_on_intr};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{
    InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, tcgetattr, tcsetattr,
};
use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::time::Duration;

/// Hands over what has been typed. With nothing typed, it is the end of input.
const EOF_KEY: u8 = 0x04;
/// Makes the next byte plain data.
const LITERAL_KEY: u8 = 0x16;
/// A terminal drops the rest of a line after 1,024 bytes on macOS, and 4,096 on Linux.
const LONGEST_PIECE: usize = 1000;

pub struct Streams {
    pub input: Input,
    pub stdout: OwnedFd,
    pub stderr: OwnedFd,
    /// Held to the end, so that a program that closes one neither wakes the judge nor breaks a pipe.
    program_ends: [OwnedFd; 3],
}

impl Streams {
    pub fn open(channel: Channel) -> io::Result<Self> {
        let pipe = || io::pipe().map(|(from, to)| (OwnedFd::from(from), OwnedFd::from(to)));
        let ((stdin, to_stdin), (from_stdout, stdout)) = match channel {
            Channel::Pipe => (pipe()?, pipe()?),
            Channel::Terminal => {
                let (ours, theirs) = terminal()?;
                ((theirs.try_clone()?, ours.try_clone()?), (ours, theirs))
            }
        };
        let (from_stderr, stderr) = pipe()?;
        for ours in [&to_stdin, &from_stdout, &from_stderr] {
            fcntl_setfl(ours, OFlags::NONBLOCK)?;
        }
        Ok(Self {
            input: Input {
                sink: Some(to_stdin),
                channel,
                queue: VecDeque::new(),
                ended: false,
            },
            stdout: from_stdout,
            stderr: from_stderr,
            program_ends: [stdin, stdout, stderr],
        })
    }

    pub fn has_unread_input(&self) -> io::Result<bool> {
        let watched = [(Some(self.program_ends[0].as_fd()), PollFlags::IN)];
        Ok(ready(watched, Some(Duration::ZERO))? == [true])
    }

    pub fn program_ends(&self) -> [BorrowedFd<'_>; 3] {
        self.program_ends.each_ref().map(AsFd::as_fd)
    }
}

/// A pseudo-terminal that hands over a line at a time, and neither echoes nor changes a byte.
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
    pty::grantpt(&ours)?;
    pty::unlockpt(&ours)?;
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let theirs = rustix::fs::open(pty::ptsname(&ours, Vec::new())?, flags, Mode::empty())?;
    let mut settings = tcgetattr(&theirs)?;
    settings.input_modes = InputModes::empty();
    settings.output_modes = OutputModes::empty();
    settings.local_modes = LocalModes::ICANON | LocalModes::IEXTEN;
    use SpecialCodeIndex as Key;
    let editing = [Key::VERASE, Key::VKILL, Key::VWERASE, Key::VREPRINT];
    for key in editing.into_iter().chain([Key::VDISCARD]) {
        settings.special_codes[key] = libc::_POSIX_VDISABLE;
    }
    settings.special_codes[Key::VEOF] = EOF_KEY;
    settings.special_codes[Key::VLNEXT] = LITERAL_KEY;
    tcsetattr(&theirs, OptionalActions::Now, &settings)?;
    Ok((ours, theirs))
}

pub struct Input {
    sink: Option<OwnedFd>,
    channel: Channel,
    queue: VecDeque<u8>,
    ended: bool,
}

impl Input {
    pub fn push(&mut self, bytes: &[u8]) {
        if self.ended {
            return;
        }
        if !self.is_line_buffered() {
            return self.queue.extend(bytes);
        }
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for piece in lines.flat_map(|line| line.chunks(LONGEST_PIECE)) {
            for &byte in piece {
                if byte == EOF_KEY || byte == LITERAL_KEY {
                    self.queue.push_back(LITERAL_KEY);
                }
                self.queue.push_back(byte);
            }
            if !piece.ends_with(b"\n") {
                self.queue.push_back(EOF_KEY);
            }
        }
    }

    /// A program may have put its terminal in raw mode, where no key is special.
    fn is_line_buffered(&self) -> bool {
        let canonical =
            |sink| tcgetattr(sink).map(|it| it.local_modes.contains(LocalModes::ICANON));
        self.channel == Channel::Terminal && self.sink.as_ref().map(canonical) == Some(Ok(true))
    }

    pub fn end(&mut self) {
        self.ended = true;
    }

    /// Whether a read by the program can only be answered by a later `push`.
    pub fn expects_more(&self) -> bool {
        self.queue.is_empty() && !self.ended
    }

    /// The stream to watch, if there is more to write once it has room.
    pub fn pending(&self) -> Option<BorrowedFd<'_>> {
        let sink = self.sink.as_ref().filter(|_| !self.expects_more());
        sink.map(AsFd::as_fd)
    }

    /// Writes as much as fits.
    pub fn flush(&mut self) -> io::Result<()> {
        let Some(sink) = &self.sink else {
            return Ok(());
        };
        while !self.queue.is_empty() {
            match write_some(sink, self.queue.as_slices().0)? {
                0 => return Ok(()),
                written => drop(self.queue.drain(..written)),
            }
        }
        match (self.ended, self.channel) {
            (false, _) => {}
            (true, Channel::Pipe) => self.sink = None,
            // On a terminal each read uses up one end of input.
            (true, Channel::Terminal) => drop(write_some(sink, &[EOF_KEY; 4096])?),
        }
        Ok(())
    }
}

fn write_some(sink: &OwnedFd, bytes: &[u8]) -> io::Result<usize> {
    match rustix::io::write(sink, bytes) {
        Err(Errno::AGAIN | Errno::INTR) => Ok(0),
        result => Ok(result?),
    }
}

/// Never blocks, and tells whether anything came.
pub fn read_once(source: &OwnedFd, capture: &mut Capture) -> io::Result<bool> {
    capture.fill(
        |bytes| match retry_on_intr(|| rustix::io::read(source, spare_capacity(bytes))) {
            Err(Errno::AGAIN) => Ok(0),
            result => Ok(result?),
        },
    )
}
