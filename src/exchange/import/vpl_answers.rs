//! VPL's `output =` statements, as what a case expects under `compare = "vpl"`.

use super::patterns::{self, Dialect};
use crate::compare::vpl::{self, Shape};
use crate::exchange::toml_text::table;

const MOST_OUTPUTS: usize = 1000;

/// The keys of a case that any of these outputs passes.
pub fn expectation(outputs: &[String]) -> Result<toml::Table, String> {
    if outputs.len() > MOST_OUTPUTS {
        return Err(format!("it has more than {MOST_OUTPUTS} outputs"));
    }
    let mut texts: Vec<String> = outputs
        .iter()
        .map(|output| expected_text(output))
        .collect::<Result<_, _>>()?;
    let others = texts.split_off(texts.len().min(1));
    let mut keys = table! { "compare" => "vpl", "stdout" => texts.concat() };
    if !others.is_empty() {
        keys.insert("also_stdout".into(), others.into());
    }
    Ok(keys)
}

/// Only a regular expression is written differently here.
fn expected_text(output: &str) -> Result<String, String> {
    let Shape::Regex { pattern, flags } = Shape::of(output.as_bytes()) else {
        return Ok(output.trim_ascii().to_owned());
    };
    let ours = patterns::translate(&String::from_utf8_lossy(pattern), Dialect::Posix, "")?;
    vpl::regex(ours.as_bytes(), flags)?;
    Ok(format!("/{ours}/{}", String::from_utf8_lossy(flags)))
}
