//! Dates and times as platforms and spreadsheets write them.

use crate::names::words;
use crate::text;
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use regex::Regex;
use std::sync::LazyLock;

/// Each month in English, Italian, German, French, Spanish, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january gennaio januar janvier enero janeiro januari",
    "february febbraio februar fevrier febrero fevereiro februari",
    "march marzo marz mars marco maart mrt",
    "april aprile avril abril",
    "may maggio mai mayo maio mei",
    "june giugno juni juin junio junho",
    "july luglio juli juillet julio julho",
    "august agosto aout augustus",
    "september settembre septembre septiembre setembro",
    "october ottobre oktober octobre octubre outubro",
    "november novembre noviembre novembro",
    "december dicembre dezember decembre diciembre dezembro",
];

static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"([0-9]{1,2})[:.]([0-9]{2})(?:[:.]([0-9]{2})(?:[.,][0-9]+)?)?";
    let half = r"(?:\s*([ap])\.?\s?m\.?)?";
    let zone = r"\s*(z|utc|gmt)?(?:([+-])([0-9]{2}):?([0-9]{2})?)?";
    Regex::new(&format!(r"(?i)[\sT]{time}{half}{zone}$")).expect("the pattern is valid")
});

/// What a date without a time stands for.
#[derive(Clone, Copy)]
pub enum DayPart {
    Start,
    End,
}

/// A time that names no offset is in `zone`. The error says how to write it.
pub fn parse_time(cell: &str, zone: &TimeZone, part: DayPart) -> Result<Timestamp, String> {
    read(cell, zone, part).ok_or_else(|| {
        let cell = text::snippet(cell);
        format!("`{cell}` is not a date, or could be more than one; write it as 2026-11-19 23:59")
    })
}

fn read(cell: &str, zone: &TimeZone, part: DayPart) -> Option<Timestamp> {
    let clock = CLOCK.captures(cell).and_then(|clock| {
        let date = date(&cell[..clock.get(0)?.start()])?;
        Some((date, clock))
    });
    let Some((date, clock)) = clock else {
        let time = match part {
            DayPart::Start => Time::midnight(),
            DayPart::End => Time::constant(23, 59, 59, 0),
        };
        return zone.to_timestamp(date(cell)?.to_datetime(time)).ok();
    };
    let group = |at: usize| clock.get(at).map_or("", |found| found.as_str());
    let number = |at: usize| group(at).parse::<i8>().unwrap_or(0);
    let hour = match group(4) {
        "a" | "A" if number(1) > 12 => return None,
        "a" | "A" => number(1) % 12,
        "p" | "P" if number(1) > 23 => return None,
        "p" | "P" => number(1) % 12 + 12,
        _ => number(1),
    };
    let time = date.to_datetime(Time::new(hour, number(2), number(3), 0).ok()?);
    if group(5).is_empty() && group(6).is_empty() {
        return zone.to_timestamp(time).ok();
    }
    let seconds = i32::from(number(7)) * 3600 + i32::from(number(8)) * 60;
    let offset = Offset::from_seconds(if group(6) == "-" { -seconds } else { seconds });
    TimeZone::fixed(offset.ok()?).to_timestamp(time).ok()
}

fn date(text: &str) -> Option<Date> {
    let words = words(text);
    let digits = |word: &String| word.trim_end_matches(char::is_alphabetic).parse().ok();
    let numbers: Vec<i16> = words.iter().filter_map(digits).collect();
    // The last, since a weekday comes first and `mar` may be a Tuesday.
    let named = words.iter().rev().find_map(|word| month(word));
    // Where points stand between the numbers, the day comes first.
    let has_points = text
        .as_bytes()
        .windows(2)
        .filter(|pair| matches!(pair, [b'0'..=b'9', b'.']))
        .count()
        >= 2;
    let (year, month, day) = match (numbers.as_slice(), named) {
        (&[day, year @ 1900..=9999] | &[year @ 1900..=9999, day], Some(month)) => {
            (year, month, day)
        }
        (&[year @ 1900..=9999, month, day], None) => (year, month, day),
        (&[a, b, year @ 1900..=9999], None) if a > 12 || a == b || has_points => (year, b, a),
        (&[a, b, year @ 1900..=9999], None) if b > 12 => (year, a, b),
        _ => return None,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn month(word: &str) -> Option<i16> {
    let means = |names: &str| word.len() >= 3 && names.split(' ').any(|n| n.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| means(names));
    let (number, _) = months.next()?;
    months.next().is_none().then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utc(cell: &str) -> Option<String> {
        let rome = TimeZone::fixed(Offset::constant(1));
        read(cell, &rome, DayPart::End).map(|time| time.to_string())
    }

    #[test]
    fn one_moment_in_many_spellings() {
        for cell in [
            "2026-11-19 23:59",
            "2026-11-19T23:59:00+01:00",
            "2026-11-19T17:59:00.000-0500",
            "2026-11-19T22:59:00Z",
            "19/11/2026 23.59",
            "11/19/2026 11:59 PM",
            "Thursday, 19 November 2026, 11:59 PM",
            "Thursday, November 19, 2026, 11:59\u{202f}PM",
            "giovedì, 19 novembre 2026, 23:59",
            "Donnerstag, 19. November 2026, 23:59",
        ] {
            assert_eq!(utc(cell).unwrap(), "2026-11-19T22:59:00Z", "{cell}");
        }
        assert_eq!(utc("05.11.2026").unwrap(), "2026-11-05T22:59:59Z");
        assert_eq!(utc("2026-11-05 12:10 am").unwrap(), "2026-11-04T23:10:00Z");
    }

    #[test]
    fn nothing_is_guessed() {
        for cell in [
            "05/11/2026",
            "Thu. 11/05/2026",
            "2026-11-19 13:00 am",
            "2026-11-19 25:00 pm",
            "19/11/26",
            "46345",
            "2026-02-30",
            "soon",
            "2026-11-19 25:00",
        ] {
            assert_eq!(utc(cell), None, "{cell}");
        }
    }

    #[test]
    fn fuzz_times() {
        let seeds = [
            "9999-12-30T23:59:00.000-0500",
            "giovedì, 19 novembre 2026, 11.59 p.m. UTC+01",
            "19/11/2026 00:00:60Z",
        ];
        crate::fuzz::fuzz_text(&seeds, |cell| {
            if let Ok(time) = parse_time(cell, &TimeZone::UTC, DayPart::End) {
                assert!(TimeZone::UTC.to_datetime(time).year() >= 1899);
            }
        });
    }
}
