//! The build of the judge that goes into a pack.

use crate::disk;
use crate::exchange::tree::Blob;
use crate::exchange::{Result, refuse};
use object::{Architecture, BinaryFormat, Object};
use std::path::Path;

const ADVICE: &str = "name a static x86-64 Linux build with --judge PATH";

/// Refuses one that cannot run in a Linux container, and notes one that might not.
pub fn read(path: &Path, notes: &mut Vec<String>) -> Result<Blob> {
    let (bytes, name) = (disk::read(path)?, path.display());
    let Some(program) = object::File::parse(bytes.as_slice())
        .ok()
        .filter(|program| program.format() == BinaryFormat::Elf)
    else {
        refuse!("{name} is not a Linux program; {ADVICE}");
    };
    if program.architecture() != Architecture::X86_64 {
        notes.push(format!(
            "{name} is built for {:?}, and most containers run on x86-64; {ADVICE}",
            program.architecture()
        ));
    }
    if program.section_by_name(".interp").is_some() {
        notes.push(format!("{name} is not a static build, so it starts only where the C library is as new as the one it was built with; {ADVICE}"));
    }
    Ok(Blob::Executable(bytes))
}
