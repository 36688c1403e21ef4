//! What Gradescope's template for comparing outputs keeps beside a case's `input` and `output`.

use super::command;
use super::source::yaml_error;
use crate::exchange::toml_text::number;
use crate::exchange::tree::Tree;
use crate::exchange::{Result, refuse};
use serde::Deserialize;

const COMMAND: &str = "run.sh";
const SETTINGS: &str = "settings.yml";

#[derive(Default, Deserialize)]
struct Settings {
    weight: Option<f64>,
    visibility: Option<String>,
    msg: Option<String>,
}

#[derive(Default)]
pub struct CaseExtras {
    pub keys: toml::Table,
    pub is_hidden: bool,
    /// The files that were read.
    pub used: Vec<String>,
}

/// Empty for a case that has none of them.
pub fn read(folder: &str, files: &Tree) -> Result<CaseExtras> {
    let mut extras = CaseExtras::default();
    if !files.contains_key("run_autograder") {
        return Ok(extras);
    }
    // The template looks only at what is printed.
    extras.keys.insert("exit".into(), "any".into());
    let own = format!("{folder}/{COMMAND}");
    if let Some((path, script)) = files.get_key_value(&own).or(files.get_key_value(COMMAND)) {
        let script = script.read()?;
        let lines = Vec::from_iter(script.lines().filter(|line| !line.starts_with('#')));
        let args = match command::parse("", lines.join("\n").trim()) {
            Ok(run) if run.stdin.is_none() && run.stdin_file.is_none() => run.args,
            Ok(_) => {
                refuse!("{path} gives the program an input; put that in the case's `input` file")
            }
            Err(cause) => refuse!("{path} {cause}; leave in it only the program and its arguments"),
        };
        extras
            .keys
            .extend((!args.is_empty()).then(|| ("args".into(), args.into())));
        extras.used.push(path.clone());
    }
    if let Some((path, blob)) = files.get_key_value(&format!("{folder}/{SETTINGS}")) {
        let settings = match serde_saphyr::from_str::<Option<Settings>>(&blob.read()?) {
            Ok(settings) => settings.unwrap_or_default(),
            Err(error) => refuse!("{path} cannot be read: {}", yaml_error(&error)),
        };
        extras
            .keys
            .extend(settings.weight.map(|it| ("points".into(), number(it))));
        extras
            .keys
            .extend(settings.msg.map(|it| ("hint".into(), it.into())));
        extras.is_hidden = settings.visibility.is_some_and(|it| it != "visible");
        extras.used.push(path.clone());
    }
    Ok(extras)
}
