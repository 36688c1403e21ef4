//! A student's files as a page may show them. Only their first bytes say what they are.

use super::anonymity::Mask;
use super::error::{DeskError, Result};
use super::view::View;
use crate::grading::{UploadFile, UploadView};
use crate::language::paths::ending;
use crate::model::msg;
use crate::report::listing;
use crate::text;
use serde_json::{Value, json};

/// What is shown of a text. The rest can be downloaded.
const MOST_LINES: usize = 5_000;
const MOST_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Pdf,
    /// With its media type.
    Image(&'static str),
    Other,
}

impl FileKind {
    pub fn of(path: &str, bytes: &[u8]) -> Self {
        match bytes {
            [b'%', b'P', b'D', b'F', b'-', ..] => Self::Pdf,
            [0x89, b'P', b'N', b'G', ..] => Self::Image("image/png"),
            [0xff, 0xd8, 0xff, ..] => Self::Image("image/jpeg"),
            [b'G', b'I', b'F', b'8', ..] => Self::Image("image/gif"),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', ..] => Self::Image("image/webp"),
            _ if ending(path).eq_ignore_ascii_case("svg") => Self::Image("image/svg+xml"),
            _ => Self::Other,
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Self::Pdf => "application/pdf",
            Self::Image(media_type) => media_type,
            Self::Other => "application/octet-stream",
        }
    }
}

/// `at` is its place among the student's uploads.
pub fn upload(view: &View, upload: &UploadView, at: usize, mask: &Mask) -> Value {
    let file = |file: &UploadFile| {
        json!({
            "path": view.handle(&file.path),
            "name": text::escape(mask.path(&file.path)),
            "digest": file.digest,
            "size": text::size(file.size),
            "exercises": file.exercises,
        })
    };
    json!({
        "digest": upload.digest,
        "from": view.handle(&upload.label),
        "label": match view.anonymity {
            Some(_) => view.words.say(&msg!("desk-upload", number = at + 1)),
            None => text::escape(&upload.label),
        },
        "time": upload.time.map(|time| view.words.scheme.show_time(time)),
        "notes": Vec::from_iter(upload.notes.iter().map(|note| view.say(note, mask))),
        "files": Vec::from_iter(upload.files.iter().map(file)),
    })
}

/// Highlighted, a line at a time.
pub fn lines(path: &str, text: &str, mask: &Mask) -> Value {
    let lines = text.split_inclusive('\n').take(MOST_LINES);
    let end = text.floor_char_boundary(lines.map(str::len).sum::<usize>().min(MOST_BYTES));
    json!({
        "kind": "text",
        "linesHtml": listing::lines(path, &mask.text(&text[..end])).concat(),
        "leftOut": text[end..].lines().count(),
    })
}

/// A file of any upload. `path` gives its language, and `mask` its authors.
pub fn content(view: &View, digest: &str, path: &str, mask: &Mask) -> Result<Value> {
    let missing = || DeskError::Refused(msg!("desk-no-such-file"));
    let bytes = view.marking.file(digest)?.ok_or_else(missing)?;
    let mut content = match FileKind::of(path, &bytes) {
        FileKind::Pdf => json!({ "kind": "pdf" }),
        FileKind::Image(_) => json!({ "kind": "image" }),
        FileKind::Other => match text::decode(&bytes).0 {
            text if text.contains('\0') => json!({ "kind": "other" }),
            text => lines(path, &text, mask),
        },
    };
    content["address"] = format!("{}/{digest}/", view.file_address).into();
    Ok(content)
}
