//! Waiting on a few streams at once.

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

/// Which streams are ready, as soon as one is or the time is up. An absent one never is.
pub fn ready<const N: usize>(
    watched: [(Option<BorrowedFd>, PollFlags); N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut present: Vec<_> = watched
        .iter()
        .filter_map(|&(stream, flags)| Some(PollFd::from_borrowed_fd(stream?, flags)))
        .collect();
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    retry_on_intr(|| poll(&mut present, timeout.as_ref()))?;
    let mut results = present.iter().map(|stream| !stream.revents().is_empty());
    Ok(watched.map(|(stream, _)| stream.is_some() && results.next() == Some(true)))
}
