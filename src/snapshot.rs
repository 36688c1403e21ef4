//! Reviewed output, in insta's file format.
//!
//! That format drops carriage returns and final white space, and holds only UTF-8. So the header
//! keeps the final white space, and says when the body is escaped.

use crate::{disk, text};
use serde::Deserialize;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

const FORMAT: u32 = 1;
const PENDING: &str = ".new";

#[derive(Debug, Clone, PartialEq)]
pub struct Snapshot {
    /// The digest of the input that it was recorded for. One written by hand has none.
    pub input: Option<String>,
    pub output: Vec<u8>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Header {
    info: Info,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Info {
    format: u32,
    input: Option<String>,
    /// The final white space, escaped. By default, one newline after a body that is not empty.
    ending: Option<String>,
    escaped: bool,
}

fn escape(bytes: &[u8], keep: fn(char) -> bool) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        let hex = |text: &mut String, bytes: &[u8]| {
            bytes
                .iter()
                .for_each(|byte| _ = write!(text, "\\x{byte:02X}"))
        };
        for character in chunk.valid().chars() {
            match character {
                '\\' => text.push_str("\\\\"),
                _ if keep(character) => text.push(character),
                '\n' => text.push_str("\\n"),
                _ => hex(&mut text, character.to_string().as_bytes()),
            }
        }
        hex(&mut text, chunk.invalid());
    }
    text
}

fn unescape(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (byte, length) = match escaped.as_bytes().first()? {
            b'\\' => (b'\\', 1),
            b'n' => (b'\n', 1),
            b'x' => (u8::from_str_radix(escaped.get(1..3)?, 16).ok()?, 3),
            _ => return None,
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escaped[length..];
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}

fn is_plain(character: char) -> bool {
    matches!(character, '\n' | '\t' | ' ') || !(character.is_control() || character.is_whitespace())
}

fn usual_ending(body: &[u8]) -> &'static [u8] {
    if body.is_empty() { b"" } else { b"\n" }
}

impl Snapshot {
    pub fn render(&self) -> String {
        let (body, ending) = self.output.split_at(self.output.trim_ascii_end().len());
        let plain = str::from_utf8(body)
            .ok()
            .filter(|text| text.chars().all(is_plain));
        let mut header = format!("---\ninfo:\n  format: {FORMAT}\n");
        if let Some(input) = &self.input {
            header += &format!("  input: '{input}'\n");
        }
        if ending != usual_ending(body) {
            header += &format!("  ending: '{}'\n", escape(ending, |c| c == ' '));
        }
        match plain {
            Some(body) => format!("{header}---\n{body}\n"),
            None => format!("{header}  escaped: true\n---\n{}\n", escape(body, is_plain)),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file = text::decode(bytes).0.replace("\r\n", "\n") + "\n";
        let (header, body) = file
            .strip_prefix("---")
            .and_then(|rest| rest.split_once("\n---\n"))
            .ok_or("it must start with a header between two lines of ---")?;
        let Header { info } = match header.trim() {
            "" => Header::default(),
            _ => serde_saphyr::from_str(header).map_err(|error| {
                format!(
                    "its header is not readable: {}",
                    error.to_string().lines().next().unwrap_or_default()
                )
            })?,
        };
        if info.format > FORMAT {
            return Err(format!(
                "it has format {}, and needs a newer judge",
                info.format
            ));
        }
        let unescape =
            |text: &str| unescape(text).ok_or("it has an escape other than \\\\, \\n and \\xNN");
        let body = body.trim_end();
        let mut output = if info.escaped {
            unescape(body)?
        } else {
            body.into()
        };
        match info.ending {
            Some(ending) => output.extend(unescape(&ending)?),
            None => output.extend(usual_ending(&output)),
        }
        Ok(Self {
            input: info.input,
            output,
        })
    }

    /// Nothing if there is no such file.
    pub fn read(path: &Path) -> io::Result<Option<Self>> {
        match disk::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => Self::parse(&bytes?).map(Some).map_err(|cause| {
                io::Error::new(
                    io::ErrorKind::InvalidData,
                    format!("{} is no snapshot: {cause}", path.display()),
                )
            }),
        }
    }

    pub fn fits(&self, input_digest: &str) -> bool {
        self.input
            .as_ref()
            .is_none_or(|input| input == input_digest)
    }
}

pub fn pending_path(accepted: &Path) -> PathBuf {
    let mut path = accepted.as_os_str().to_owned();
    path.push(PENDING);
    path.into()
}

pub struct SnapshotFile {
    pub accepted_path: PathBuf,
    pub is_pending: bool,
}

pub fn list(folder: &Path) -> io::Result<Vec<SnapshotFile>> {
    let names = if folder.is_dir() {
        disk::list_tree(folder)?
    } else {
        Vec::new()
    };
    let entry = |name: &String| {
        let accepted = name.strip_suffix(PENDING).unwrap_or(name);
        accepted.ends_with(".snap").then(|| SnapshotFile {
            accepted_path: folder.join(accepted),
            is_pending: accepted != name,
        })
    };
    Ok(names.iter().filter_map(entry).collect())
}

pub fn accept(accepted: &Path) -> io::Result<()> {
    fs::rename(pending_path(accepted), accepted).map_err(disk::at(accepted))
}

pub fn reject(accepted: &Path) -> io::Result<()> {
    let pending = pending_path(accepted);
    fs::remove_file(&pending).map_err(disk::at(&pending))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn output() -> impl Strategy<Value = Vec<u8>> {
        let pieces: &[&[u8]] = &[
            b"a",
            b" ",
            b"\n",
            b"\r\n",
            b"\r",
            b"\t",
            b"---\n",
            b"\\",
            b"\\x41",
            b"\xe8",
            b"\0",
            b"\x0c",
            b"'",
            "è\u{a0}".as_bytes(),
            "\u{feff}".as_bytes(),
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..10)
            .prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_byte_survives_even_a_windows_checkout(output in output()) {
            let snapshot = Snapshot { input: Some("0123e45".into()), output };
            for file in [snapshot.render(), snapshot.render().replace('\n', "\r\n"), snapshot.render().trim_end().into()] {
                prop_assert_eq!(Snapshot::parse(file.as_bytes()), Ok(snapshot.clone()));
            }
        }

        #[test]
        fn any_bytes_and_any_digest_survive(output: Vec<u8>, input in prop::option::of("[01e]{16}")) {
            let snapshot = Snapshot { input, output };
            prop_assert_eq!(Snapshot::parse(snapshot.render().as_bytes()), Ok(snapshot));
        }
    }

    #[test]
    fn plain_output_is_stored_as_it_is() {
        let snapshot = Snapshot {
            input: None,
            output: b"a\\b\n".into(),
        };
        assert_eq!(snapshot.render(), "---\ninfo:\n  format: 1\n---\na\\b\n");
        assert_eq!(Snapshot::parse(b"---\n---\na\\b"), Ok(snapshot));
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        assert!(Snapshot::parse(b"3\n").unwrap_err().contains("header"));
        assert!(
            Snapshot::parse(b"---\ninfo:\n  format: 2\n---\n3\n")
                .unwrap_err()
                .contains("newer judge")
        );
    }
}
