//! The judge's end of a program's stdin. A write to a pipe can block, so a thread does the writing.

use super::pipe::{self, Pipe};
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;

/// Whether the program is blocked in a read of its empty stdin.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    No,
    /// A call on stdin is unfinished. It may be a read of no bytes, which is how Node waits.
    Perhaps,
    Yes,
}

pub struct Input {
    /// None once the input has been ended.
    open: Option<OpenInput>,
    /// Bytes that were queued, and that the program has not read.
    unread: Arc<AtomicUsize>,
    /// Held to the end, so that a program that closes its own does not seem to have read everything.
    program_end: File,
    /// `pipe::write_quota` with nothing unread and nobody reading. Wine keeps none, and says 0.
    idle_quota: Option<u32>,
}

struct OpenInput {
    queue: mpsc::Sender<Vec<u8>>,
    writer: Arc<File>,
}

impl Input {
    pub fn open() -> io::Result<Self> {
        let Pipe { reader, writer } = Pipe::new()?;
        let (writer, unread) = (Arc::new(writer), Arc::new(AtomicUsize::new(0)));
        let (queue, queued) = mpsc::channel();
        let (far_writer, far_unread) = (Arc::clone(&writer), Arc::clone(&unread));
        let idle_quota = pipe::write_quota(&writer);
        thread::Builder::new().spawn(move || feed(&far_writer, &queued, &far_unread))?;
        Ok(Self {
            open: Some(OpenInput { queue, writer }),
            unread,
            program_end: reader,
            idle_quota,
        })
    }

    pub fn program_end(&self) -> io::Result<File> {
        self.program_end.try_clone()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let Some(open) = self.open.as_ref().filter(|_| !bytes.is_empty()) else {
            return;
        };
        if self.is_without_quota() {
            // Clears the busy mark, so that the read which these bytes answer cannot pass for the next.
            let _ = pipe::available(&self.program_end);
        }
        self.unread.fetch_add(bytes.len(), SeqCst);
        let _ = open.queue.send(bytes.to_vec());
    }

    /// The pipe closes when the thread has written what is queued.
    pub fn end(&mut self) {
        self.open = None;
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn has_unread(&self) -> bool {
        self.unread.load(SeqCst) > 0
    }

    pub fn reading(&self) -> Reading {
        // With nothing unread the thread is not in a write, behind which a query would wait.
        let Some(open) = self.open.as_ref().filter(|_| !self.has_unread()) else {
            return Reading::No;
        };
        let quotas = pipe::write_quota(&open.writer).zip(self.idle_quota);
        if quotas.is_some_and(|(now, idle)| now < idle) {
            return Reading::Yes;
        }
        match pipe::is_busy(&self.program_end) {
            true if self.is_without_quota() => Reading::Yes,
            true => Reading::Perhaps,
            false => Reading::No,
        }
    }

    fn is_without_quota(&self) -> bool {
        self.idle_quota == Some(0)
    }
}

/// Returns at the end of the input, or when the last reader has gone.
fn feed(mut writer: &File, queued: &mpsc::Receiver<Vec<u8>>, unread: &AtomicUsize) {
    while let Ok(mut bytes) = queued.recv() {
        bytes.extend(queued.try_iter().flatten());
        // On a pipe, `sync_all` returns when everything has been read.
        if (writer.write_all(&bytes).and_then(|()| writer.sync_all())).is_err() {
            return;
        }
        unread.fetch_sub(bytes.len(), SeqCst);
    }
}
