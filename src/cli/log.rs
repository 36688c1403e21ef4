//! `-v`: what the judge does, as it does it.

use super::context::note;
use std::io;

pub fn start() {
    tracing_subscriber::fmt()
        .with_max_level(tracing::Level::DEBUG)
        .with_level(false)
        .with_target(false)
        .with_timer(tracing_subscriber::fmt::time::uptime())
        .with_writer(|| Notes)
        .init();
}

/// Gets one whole event at a time, which may name students' files.
struct Notes;

impl io::Write for Notes {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        note(&String::from_utf8_lossy(event));
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
