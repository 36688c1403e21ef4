//! The build of the judge that goes into a pack.

use crate::disk;
use crate::exchange::tree::Blob;
use crate::exchange::{Result, refuse};
use object::{Architecture, BinaryFormat, Object, ObjectSection};
use std::path::Path;

const ADVICE: &str = "name the judge of an x86-64 Linux wheel or archive with --judge PATH";
/// Version 2.28, which the wheels need, is on every image since 2019.
const GLIBC_EVERYWHERE: u32 = 28;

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
    if let Some(version) = glibc_needed(&program).filter(|it| *it > GLIBC_EVERYWHERE) {
        notes.push(format!("{name} is not a static build, and starts only on an image with glibc 2.{version} or later (Ubuntu 22.04 has 2.35); to be safe, {ADVICE}"));
    }
    Ok(Blob::Executable(bytes))
}

/// The newest version of the C library that the program names, without the `2.`.
fn glibc_needed(program: &object::File<'_>) -> Option<u32> {
    let names = program.section_by_name(".dynstr")?.data().ok()?;
    let version = |name: &[u8]| {
        let rest = str::from_utf8(name).ok()?.strip_prefix("GLIBC_2.")?;
        rest.split('.').next()?.parse().ok()
    };
    names.split(|byte| *byte == 0).filter_map(version).max()
}
