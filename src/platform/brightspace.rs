//! Brightspace, whose downloads have a folder an attempt: `12-34 - Name - Nov 18, 2026 926 PM/a.c`.

use super::entry::{Entry, Layout, Listing, Recognised, pattern};
use super::interface::Platform;
use crate::sheet::{DayPart, parse_time};
use jiff::tz::TimeZone;
use regex::Regex;
use std::sync::LazyLock;

pub struct Brightspace;

impl Platform for Brightspace {
    fn name(&self) -> &'static str {
        "Brightspace"
    }

    fn recognise(&self, listing: &Listing) -> Option<Recognised> {
        static START: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|/)[0-9]+-[0-9]+ - "));
        // An attempt whose date cannot be read may be the one that counts, so all must be.
        let is_unread = |path: &str| START.is_match(path) && parse(path).is_none();
        if !listing.are_most(parse) || listing.files().into_iter().any(is_unread) {
            return None;
        }
        let mut found = listing.read(Layout::Platform(self.name().into()), "", parse);
        // Brightspace adds a list of the uploads.
        let paths = Vec::from_iter(listing.archive.paths());
        found.strays.retain(|at| {
            listing.archive.refusal(*at).is_some()
                || paths[*at].rsplit('/').next() != Some("index.html")
        });
        Some(found)
    }
}

/// The first number is the user's, and the second the assignment's. In the flat form, ` - ` and the
/// file's name follow the time.
pub fn parse(path: &str) -> Option<Entry> {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        let date = r"((?:[^/ -][^/ ]* ){1,6}?)";
        let clock = r"([0-9]{1,2})[:_.]?([0-9]{2})((?:\s?[AaPp][Mm])?)";
        pattern(&format!(
            r"(?s)(?:^|/)(([0-9]+)-[0-9]+ - ([^/]+?) - {date}{clock})(?:/| - |$)(.*)$"
        ))
    });
    let (_, [label, id, name, date, hour, minute, half, path]) = ENTRY.captures(path)?.extract();
    let written = format!("{date}{hour}:{minute}{half}");
    let time = parse_time(&written, &TimeZone::UTC, DayPart::Start).ok()?;
    Some(Entry {
        id: id.into(),
        name: Some(name.into()),
        label: label.into(),
        path: path.into(),
        time: Some(TimeZone::UTC.to_datetime(time)),
        ..Entry::default()
    })
}
