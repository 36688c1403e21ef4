//! The names in a Brightspace download: `12-34 - Name - Nov 18, 2026 926 PM/a.c`, one an attempt.

use super::names::{Claim, pattern};
use crate::grading::sheet::{DayPart, parse_time};
use jiff::tz::TimeZone;
use regex::Regex;
use std::sync::LazyLock;

/// The first number is the user's, and the second the assignment's. In the flat form, ` - ` and the
/// file's name follow the time.
pub fn claim(path: &str) -> Option<Claim> {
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
    Some(Claim {
        id: id.into(),
        name: Some(name.into()),
        label: label.into(),
        path: path.into(),
        time: Some(TimeZone::UTC.to_datetime(time)),
        ..Claim::default()
    })
}

/// The list of the uploads, which Brightspace adds to them.
pub fn is_list(path: &str) -> bool {
    path.rsplit('/').next() == Some("index.html")
}

/// An attempt whose date cannot be read may be the one that counts, so all must be.
pub fn are_dates_read<'a>(mut paths: impl Iterator<Item = &'a str>) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|/)[0-9]+-[0-9]+ - "));
    paths.all(|path| !START.is_match(path) || claim(path).is_some())
}
