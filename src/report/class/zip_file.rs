//! A zip in the output folder, written an entry at a time.

use crate::grading::output::{OutputWriter, PartialFile};
use std::io::{self, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct ZipFile(ZipWriter<PartialFile>);

impl ZipFile {
    pub fn start(writer: &mut OutputWriter, name: &str) -> io::Result<Self> {
        Ok(Self(ZipWriter::new(writer.start(name)?)))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let options = SimpleFileOptions::default().compression_level(Some(1));
        self.0.start_file(name, options)?;
        self.0.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.finish()
    }
}
