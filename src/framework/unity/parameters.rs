//! The arguments that `TEST_CASE`, `TEST_RANGE` and `TEST_MATRIX` give to a test.

use crate::framework::c_family::items::{Call, split_at_commas, tokens};
use regex::Regex;
use std::sync::LazyLock;

/// A larger product is cut here.
const MOST_CASES: usize = 10_000;

/// The arguments of each call, with commas between them.
pub fn argument_lists(call: &Call<'_>) -> Vec<String> {
    let arguments = call.arguments.iter().map(|it| it.text);
    let choices: Vec<Vec<String>> = match call.name {
        "TEST_CASE" => arguments.map(|it| vec![it.to_owned()]).collect(),
        "TEST_MATRIX" => arguments.map(elements).collect(),
        "TEST_RANGE" => ranges(&Vec::from_iter(arguments).join(",")),
        _ => return Vec::new(),
    };
    let lists = choices
        .iter()
        .fold(vec![Vec::new()], |lists: Vec<Vec<&str>>, values| {
            let longer = lists.iter().flat_map(|list| {
                values
                    .iter()
                    .map(move |it| [&list[..], &[it.as_str()]].concat())
            });
            longer.take(MOST_CASES).collect()
        });
    lists
        .iter()
        .map(|list| list.join(", ").replace('\n', " "))
        .collect()
}

/// Of `[1, 2, 3]`.
fn elements(list: &str) -> Vec<String> {
    let inner = list.get(1..list.len() - 1).unwrap_or_default();
    split_at_commas(inner, &tokens(inner))
        .iter()
        .map(|it| it.text.to_owned())
        .collect()
}

/// Each `[start, stop, step]`, or `<start, stop, step>` that leaves out its end.
fn ranges(text: &str) -> Vec<Vec<String>> {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([\[<])([^,]+),([^,]+),([^,\]>]+)").expect("a fixed pattern")
    });
    let values = |range: regex::Captures<'_>| {
        let [start, stop, step] =
            [2, 3, 4].map(|at| range[at].trim().parse::<f64>().unwrap_or(f64::NAN));
        let steps = (stop - start) / step;
        let last = if &range[1] == "[" {
            steps + 1e-9
        } else {
            steps - 1e-9
        };
        let counts = (0..MOST_CASES)
            .map(|count| count as f64)
            .take_while(|count| *count <= last);
        counts
            .map(|count| (((start + count * step) * 1e9).round() / 1e9).to_string())
            .collect()
    };
    RANGE.captures_iter(text).map(values).collect()
}
