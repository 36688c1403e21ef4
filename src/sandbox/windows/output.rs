//! The judge's end of a program's stdout or stderr.

use super::pipe;
use crate::os;
use crate::sandbox::backend::Capture;
use std::fs::File;
use std::io::{self, Read};
use std::mem;

pub struct Output {
    reader: File,
    /// A carriage return came last, and is kept back until the next byte shows whether it ends a line.
    holds_return: bool,
}

impl Output {
    pub fn new(reader: File) -> Self {
        Self {
            reader,
            holds_return: false,
        }
    }

    /// Takes all that the pipe holds, with lines ended as on other systems. Tells whether anything came.
    pub fn read(&mut self, capture: &mut Capture) -> io::Result<bool> {
        let count = pipe::available(&self.reader)?;
        if count == 0 || capture.overflowed {
            return Ok(false);
        }
        let mut bytes = vec![b'\r'; usize::from(self.holds_return) + count];
        (self.reader).read_exact(&mut bytes[usize::from(self.holds_return)..])?;
        self.holds_return = bytes.pop_if(|last| *last == b'\r').is_some();
        os::to_line_feeds(&mut bytes);
        append(capture, &bytes)?;
        Ok(true)
    }

    /// Once no writer is left.
    pub fn read_rest(&mut self, capture: &mut Capture) -> io::Result<()> {
        while self.read(capture)? {}
        match mem::take(&mut self.holds_return) {
            true => append(capture, b"\r"),
            false => Ok(()),
        }
    }
}

fn append(capture: &mut Capture, mut bytes: &[u8]) -> io::Result<()> {
    capture.fill(|held| bytes.read_to_end(held)).map(drop)
}
