//! The test data of a package, with the settings that each case inherits from its folders.

use super::metadata::{parse_yaml, scalar, words};
use super::package::Package;
use crate::exchange::import::draft::{Case, DataFiles, Draft, add_working_files};
use crate::exchange::import::source::{ancestors, base, parent};
use crate::exchange::toml_text::table;
use crate::exchange::tree::{self, Blob};
use crate::exchange::{Result, refuse};
use serde_json::Value;
use std::collections::BTreeMap;

/// The folders under `data/` that submissions are run on.
pub const FOLDERS: [&str; 2] = ["sample", "secret"];
const FOLDER_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

/// The settings of each folder that has some, by its path under `data/`.
pub struct Folders(pub BTreeMap<String, Value>);

impl Folders {
    pub fn own(&self, folder: &str) -> &Value {
        self.0.get(folder).unwrap_or(&Value::Null)
    }

    /// The nearest value of a key, from a folder upwards.
    pub fn inherited(&self, folder: &str, key: &str) -> &Value {
        let mut values = ancestors(folder).map(|folder| &self.own(folder)[key]);
        values
            .find(|value| !value.is_null())
            .unwrap_or(&Value::Null)
    }
}

/// `validator` is the package's own, beside exercise.toml.
pub fn add(package: &Package<'_>, validator: Option<&str>, draft: &mut Draft) -> Result<Folders> {
    let data = tree::under(package.files, "data");
    let settings = |path: &str, blob| {
        parse_yaml(
            &format!("data/{path}"),
            &package.metadata.with_constants(blob)?.read()?,
        )
    };
    let mut folders = Folders(BTreeMap::new());
    for (path, blob) in data
        .iter()
        .filter(|(path, _)| FOLDER_FILES.contains(&base(path)))
    {
        folders
            .0
            .insert(parent(path).to_owned(), settings(path, blob)?);
    }
    let is_case = |stem: &&str| {
        stem.split_once('/')
            .is_some_and(|(top, _)| FOLDERS.contains(&top))
            && !stem.contains(".files/")
    };
    let mut stems: Vec<&str> = data
        .keys()
        .filter_map(|path| path.strip_suffix(".in"))
        .filter(is_case)
        .collect();
    stems.sort_unstable();
    for stem in stems {
        let beside = |ending: &str| data.get(&format!("{stem}.{ending}"));
        let own = beside("yaml").map_or(Ok(Value::Null), |blob| {
            settings(&format!("{stem}.yaml"), blob)
        })?;
        let setting = |key: &str| own.get(key).unwrap_or(folders.inherited(parent(stem), key));
        let answer = match beside("ans").or(beside("out")) {
            Some(answer) => answer.clone(),
            None if package.metadata.is("interactive") => Blob::text(""),
            None => refuse!("data/{stem}.in has no data/{stem}.ans beside it"),
        };
        let legacy_flags = setting("output_validator_flags");
        let flags = [
            &package.metadata.yaml["validator_flags"],
            legacy_flags.get("flags").unwrap_or(legacy_flags),
            setting("output_validator_args"),
        ];
        let mut keys = judged_by(package, validator, flags.map(words).concat())?;
        if !words(setting("args")).is_empty() {
            keys.insert("args".into(), words(setting("args")).into());
        }
        let hint = scalar(&own["hint"]).or(beside("hint").map(Blob::read).transpose()?);
        keys.extend(hint.map(|hint| ("hint".into(), hint.trim().into())));
        add_working_files(
            &format!("files/{stem}"),
            tree::under(&data, &format!("{stem}.files")),
            &mut keys,
            &mut draft.files,
        );
        draft.cases.push(Case {
            label: stem.to_owned(),
            // A case with full feedback is shown only once it has failed, so it is not handed out.
            hidden: stem.starts_with("secret/"),
            data: beside("in").map(|input| DataFiles {
                input: input.clone(),
                answer: Some(answer),
            }),
            keys,
            ..Case::default()
        });
    }
    if draft.cases.is_empty() && package.files.contains_key("generators/generators.yaml") {
        refuse!("its test data has not been generated; run `bt generate` in the package first");
    }
    Ok(folders)
}

fn judged_by(
    package: &Package<'_>,
    validator: Option<&str>,
    flags: Vec<String>,
) -> Result<toml::Table> {
    let Some(validator) = validator else {
        return Ok(table! { "compare" => default_validator(&flags)? });
    };
    let mut program =
        table! { "program" => validator, "time_limit" => package.metadata.validation_time()? };
    if !flags.is_empty() {
        program.insert("args".into(), flags.into());
    }
    Ok(match package.metadata.is("interactive") {
        // On a terminal, a program that forgets to flush would pass.
        true => table! { "oracle" => program, "io" => "pipe" },
        false => table! { "compare" => program },
    })
}

fn default_validator(flags: &[String]) -> Result<toml::Table> {
    let mut keys = table! { "mode" => "tokens", "ignore_ascii_case" => true };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => keys.extend(table! { "ignore_ascii_case" => false }),
            "space_change_sensitive" => keys.extend(table! { "same_spacing" => true }),
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let Some(bound) = flags
                    .next()
                    .and_then(|bound| bound.parse::<f64>().ok())
                    .filter(|bound| (0.0..=1e9).contains(bound))
                else {
                    refuse!("the validator flag `{flag}` needs a number after it");
                };
                keys.extend(table! { flag.trim_start_matches("float_") => bound, "tolerant_integers" => true });
            }
            _ => refuse!(
                "`{flag}` is not a flag of the default validator, and the package has no validator of its own"
            ),
        }
    }
    Ok(keys)
}
