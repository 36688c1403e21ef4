//! The messages between the judge and a worker: a length, then postcard. The bytes of files follow
//! their message as they are, so that a worker never holds one in memory.

use crate::model::{Channel, Isolation, Limits, Usage};
use crate::sandbox::backend::{Control, WaitQuery};
use crate::sandbox::{Caveat, Collect, Ending};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// The `argv[0]` that makes this binary a worker.
pub const WORKER_NAME: &str = "judge-sandbox-worker";
/// Where a program finds its own files at `full`.
pub const PROGRAM_FOLDER: &str = "/program";

/// The first message to a worker, which answers `Ready` or `Failed`.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub level: Isolation,
    pub hidden: Vec<OsString>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the program's three streams.
    Spawn(Box<SpawnRequest>),
    Control(Control),
}

#[derive(Serialize, Deserialize)]
pub struct SpawnRequest {
    pub executable: OsString,
    pub argv: Vec<String>,
    pub env: Vec<(String, String)>,
    pub program_folder: Option<OsString>,
    pub toolchain: Vec<OsString>,
    pub files: Vec<FileHeader>,
    pub collect: Collect,
    pub limits: Limits,
    pub channel: Channel,
}

#[derive(Serialize, Deserialize)]
pub struct FileHeader {
    pub name: String,
    pub size: u64,
}

impl SpawnRequest {
    pub fn file_bytes(&self) -> u64 {
        self.files.iter().map(|file| file.size).sum()
    }

    /// At least as many as the files and the folders that hold them.
    pub fn file_entries(&self) -> u64 {
        let parts = self.files.iter().map(|file| file.name.split('/').count());
        parts.sum::<usize>() as u64
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready {
        caveats: Vec<Caveat>,
    },
    Waiting(WaitQuery),
    File(FileHeader),
    Irregular(String),
    Ended(Ending, Usage),
    /// The worker's last message.
    Failed(String),
}

const STREAMS_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    streams: &[BorrowedFd],
) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let length = u32::try_from(body.len()).map_err(io::Error::other)?;
    let frame = [&length.to_le_bytes(), body.as_slice()].concat();
    let mut sent = 0;
    if !streams.is_empty() {
        let mut space = [MaybeUninit::uninit(); STREAMS_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(streams));
        let parts = [IoSlice::new(&frame)];
        sent = retry_on_intr(|| sendmsg(socket, &parts, &mut control, SendFlags::empty()))?;
    }
    socket.write_all(&frame[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; 4];
    let mut space = [MaybeUninit::uninit(); STREAMS_SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut parts = [IoSliceMut::new(&mut length)];
    let first = retry_on_intr(|| recvmsg(socket, &mut parts, &mut control, RecvFlags::empty()))?;
    let mut streams = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(received) = message {
            streams.extend(received);
        }
    }
    for stream in &streams {
        fcntl_setfd(stream, FdFlags::CLOEXEC)?;
    }
    socket.read_exact(&mut length[first.bytes..])?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    let message = postcard::from_bytes(&body).map_err(io::Error::other)?;
    Ok((message, streams))
}

/// Moves the bytes of one file to or from the socket.
pub fn copy_exactly(from: impl Read, to: &mut dyn Write, size: u64) -> io::Result<()> {
    if io::copy(&mut from.take(size), to)? < size {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(())
}
