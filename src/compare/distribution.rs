//! Whether printed values fit a law. docs/reference.md derives the bound.

use crate::model::{Bar, Distribution, Evidence, Law, Message, Title, msg};
use crate::text::{self, snippet};

/// A right program fails at most this often.
const FALSE_ALARM: f64 = 1e-8;
const MOST_BARS: i128 = 8;

/// By the Dvoretzky–Kiefer–Wolfowitz inequality.
fn allowed_gap(count: usize) -> f64 {
    ((2.0 / FALSE_ALARM).ln() / (2.0 * count as f64)).sqrt()
}

/// The chance of a value that is at most this one.
fn at_most(law: &Law, value: i128) -> f64 {
    match law {
        Law::Geometric { p } => 1.0 - (1.0 - p).powf(value.max(0) as f64),
        Law::Uniform { min, max } => {
            let above_min = |value: i128| (value - i128::from(*min) + 1) as f64;
            (above_min(value) / above_min((*max).into())).clamp(0.0, 1.0)
        }
        Law::Table(table) => {
            let reached = table.partition_point(|entry| i128::from(entry.0) <= value);
            table[..reached].last().map_or(0.0, |entry| entry.1)
        }
    }
}

fn is_possible(law: &Law, value: i64) -> bool {
    match law {
        Law::Geometric { p } => value == 1 || (value > 1 && *p < 1.0),
        Law::Uniform { min, max } => (*min..=*max).contains(&value),
        Law::Table(table) => table.binary_search_by_key(&value, |entry| entry.0).is_ok(),
    }
}

fn parse(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

pub fn mismatch(distribution: &Distribution, got: &[u8]) -> Option<Message> {
    let Distribution { count, law } = distribution;
    if let Some(word) = text::words(got).find(|word| parse(word).is_none()) {
        return Some(msg!("value-not-integer", got = snippet(word)));
    }
    let printed = text::words(got).count();
    if printed != *count {
        return Some(msg!("value-count", expected = count, got = printed));
    }
    let mut values: Vec<i64> = text::words(got).filter_map(parse).collect();
    if let Some(value) = values.iter().find(|&&value| !is_possible(law, value)) {
        return Some(msg!("value-impossible", got = value));
    }
    values.sort_unstable();
    // The gap between two step functions is widest at a printed value or just before one.
    let share = |value: i128| {
        values.partition_point(|&other| i128::from(other) <= value) as f64 / *count as f64
    };
    let gap = |value: &i128| (share(*value) - at_most(law, *value)).abs();
    let widest = values
        .chunk_by(|a, b| a == b)
        .flat_map(|run| [i128::from(run[0]) - 1, run[0].into()])
        .max_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let percent = |share: f64| format!("{:.1}", 100.0 * share);
    (gap(&widest) > allowed_gap(*count)).then(|| {
        msg!(
            "values-off-law",
            value = widest,
            expected = percent(at_most(law, widest)),
            got = percent(share(widest)),
            allowed = percent(allowed_gap(*count))
        )
    })
}

pub fn histogram(distribution: &Distribution, got: &[u8]) -> Evidence {
    let law = &distribution.law;
    let values = || text::words(got).filter_map(parse).map(i128::from);
    let total = values().count();
    if total < 20 {
        return Evidence::Text {
            title: Title::Output,
            text: text::excerpt(got),
        };
    }
    let (low, high): (i128, i128) = match law {
        Law::Geometric { p } => (1, (3.0 / p).min(1e15).ceil() as i128),
        Law::Uniform { min, max } => ((*min).into(), (*max).into()),
        Law::Table(table) => {
            let value = |entry: Option<&(i64, f64)>| entry.map_or(0, |entry| entry.0.into());
            (value(table.first()), value(table.last()))
        }
    };
    let width = (high - low) / MOST_BARS + 1;
    let bars = (high - low) / width + 1;
    let end = low + bars * width - 1;
    let bar = |label: String, from: i128, to: i128| Bar {
        label,
        expected: at_most(law, to) - at_most(law, from - 1),
        seen: values().filter(|value| (from..=to).contains(value)).count() as f64 / total as f64,
    };
    let inner = (0..bars)
        .map(|at| low + at * width)
        .map(|from| match width {
            1 => bar(from.to_string(), from, from),
            _ => bar(
                format!("{from}–{}", from + width - 1),
                from,
                from + width - 1,
            ),
        });
    let outer = |bar: Bar| (bar.seen + bar.expected > 5e-4).then_some(bar);
    let below = outer(bar(format!("<{low}"), i64::MIN.into(), low - 1));
    let above = outer(bar(format!(">{end}"), end + 1, i64::MAX.into()));
    Evidence::Histogram(below.into_iter().chain(inner).chain(above).collect())
}
