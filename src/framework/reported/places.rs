//! The files and lines in a stack trace of any language.

use crate::framework::events::Place;
use regex::Regex;
use std::sync::LazyLock;

const MOST_PLACES: usize = 60;

/// In the order in which they are written.
pub fn places_in(trace: &str) -> Vec<Place> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"([\w./-]+\.\w+)(?::|", line )([0-9]+)"#).expect("the pattern is fixed")
    });
    let places = PLACE.captures_iter(trace).filter_map(|found| {
        Some(Place {
            file: found[1].to_owned(),
            line: found[2].parse().ok()?,
        })
    });
    places.take(MOST_PLACES).collect()
}
