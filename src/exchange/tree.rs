//! Files that are about to be written. Test data can be large, so it is copied and not held.

use crate::digest::Digest;
use crate::{disk, os, text};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

#[derive(Debug, Clone, PartialEq)]
pub enum Blob {
    Bytes(Vec<u8>),
    Executable(Vec<u8>),
    Copy(PathBuf),
}

/// By relative path, with `/` between its parts.
pub type Tree = BTreeMap<String, Blob>;

impl Blob {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Bytes(text.into().into_bytes())
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) | Self::Executable(bytes) => Box::new(bytes.as_slice()),
            Self::Copy(path) => Box::new(File::open(path).map_err(disk::at(path))?),
        })
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// As text with Unix line ends, however it was saved.
    pub fn read(&self) -> io::Result<String> {
        let text = text::decode(&self.bytes()?).0.replace("\r\n", "\n");
        Ok(if text.contains('\n') {
            text
        } else {
            text.replace('\r', "\n")
        })
    }

    fn mode(&self) -> u32 {
        match self {
            Self::Executable(_) => 0o755,
            _ => 0o644,
        }
    }
}

/// The files inside one of a tree's folders, named from there. The empty name is its top.
pub fn under(tree: &Tree, folder: &str) -> Tree {
    let prefix = match folder {
        "" => String::new(),
        folder => format!("{folder}/"),
    };
    tree.range(prefix.clone()..)
        .map_while(|(name, blob)| Some((name.strip_prefix(&prefix)?.to_owned(), blob.clone())))
        .collect()
}

/// The files of a tree, moved into a folder.
pub fn within(folder: &str, tree: Tree) -> impl Iterator<Item = (String, Blob)> {
    tree.into_iter()
        .map(move |(name, blob)| (format!("{folder}/{name}"), blob))
}

pub fn write_folder(folder: &Path, tree: &Tree) -> io::Result<()> {
    for (name, blob) in tree {
        let path = folder.join(name);
        let mut content = blob.open()?;
        let mut attempt = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = File::create(&path)?;
            if let Blob::Executable(_) = blob {
                os::make_executable(&path)?;
            }
            io::copy(&mut content, &mut file)
        };
        attempt().map_err(disk::at(&path))?;
    }
    Ok(())
}

/// The comment by which a zip is known as one of ours, with nothing changed in it since.
fn checksum_comment(label: &str, contents: &Digest) -> String {
    format!("{label} {}", contents.finish())
}

/// Whether `write_zip` made this file under this label, and it is still as it was.
pub fn is_untouched_zip(path: &Path, label: &str) -> bool {
    let check = || -> io::Result<bool> {
        let (zip, mut contents) = (zip::ZipArchive::new(File::open(path)?)?, Digest::default());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            contents
                .add(entry.name_raw())
                .add(entry.crc32().to_le_bytes());
        }
        Ok(zip.comment() == checksum_comment(label, &contents).as_bytes())
    };
    path.is_file() && check().unwrap_or(false)
}

/// The same tree always gives the same bytes.
pub fn write_zip(file: &mut File, tree: &Tree, label: &str) -> io::Result<()> {
    let mut zip = zip::ZipWriter::new(BufWriter::new(file)).set_auto_large_file();
    let mut contents = Digest::default();
    for (name, blob) in tree {
        // A program is large, and gains too little to be worth the wait.
        let method = match blob {
            Blob::Executable(_) => CompressionMethod::Stored,
            _ => CompressionMethod::Deflated,
        };
        let options = SimpleFileOptions::default()
            .compression_method(method)
            .last_modified_time(zip::DateTime::default())
            .unix_permissions(blob.mode());
        zip.start_file(name, options)?;
        let mut content = flate2::CrcReader::new(blob.open()?);
        io::copy(&mut content, &mut zip)?;
        contents.add(name).add(content.crc().sum().to_le_bytes());
    }
    zip.set_comment(checksum_comment(label, &contents))?;
    zip.finish()?.flush()
}
