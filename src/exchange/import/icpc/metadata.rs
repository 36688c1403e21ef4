//! problem.yaml, and DOMjudge's additions to it.

use crate::exchange::import::draft::Timing;
use crate::exchange::import::source::yaml_error;
use crate::exchange::toml_text::table;
use crate::exchange::tree::{Blob, Tree};
use crate::exchange::{Result, refuse};
use regex::bytes::{Captures, Regex};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// What the format calls the typical default.
const MEMORY_MIB: f64 = 2048.0;
const VALIDATION_SECONDS: f64 = 60.0;
/// Contests let the stack grow to the memory limit. The JVM refuses the largest sizes.
const LARGEST_STACK_MIB: f64 = 256.0;
const KINDS: [&str; 6] = [
    "pass-fail",
    "scoring",
    "interactive",
    "default",
    "custom",
    "score",
];
const USED_LIMITS: [&str; 8] = [
    "validation_time",
    "time_limit",
    "time_multiplier",
    "time_multipliers",
    "time_safety_margin",
    "time_resolution",
    "memory",
    "output",
];

pub struct Metadata {
    pub yaml: Value,
    /// domjudge-problem.ini and .timelimit.
    ini: BTreeMap<String, String>,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
}

pub fn parse_yaml(path: &str, text: &str) -> Result<Value> {
    if text
        .lines()
        .map(str::trim)
        .all(|line| line.is_empty() || line.starts_with('#') || line == "---")
    {
        return Ok(Map::new().into());
    }
    let mut options = serde_saphyr::Options::default();
    // Under YAML 1.1 the flag `y` and the language `no` would turn into booleans.
    options.strict_booleans = true;
    match serde_saphyr::from_str_with_options::<Value>(text, options) {
        Ok(value) if value.is_object() => Ok(value),
        Ok(_) => refuse!("{path} must hold keys and their values"),
        Err(error) => refuse!("{path}: {}", yaml_error(&error)),
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// The items of a list, or the words of a string.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().filter_map(scalar).collect(),
        _ => scalar(value)
            .unwrap_or_default()
            .split_whitespace()
            .map(str::to_owned)
            .collect(),
    }
}

/// A number from 0 up, where one is given.
pub fn amount(key: &str, value: &Value) -> Result<Option<f64>> {
    match scalar(value).and_then(|text| text.trim().parse::<f64>().ok()) {
        _ if value.is_null() => Ok(None),
        Some(number) if (0.0..=1e9).contains(&number) => Ok(Some(number)),
        _ => refuse!("`{key}` must be a number from 0 to 1000000000, and is {value}"),
    }
}

fn positive(key: &str, value: &Value) -> Result<Option<f64>> {
    match amount(key, value)? {
        Some(0.0) => refuse!("`{key}` must be above 0"),
        limit => Ok(limit),
    }
}

/// A draft of the format wrote them as `{ interactive: true }`.
fn kinds(value: &Value) -> Vec<String> {
    let Value::Object(flags) = value else {
        return words(value);
    };
    let set = flags.iter().filter(|(_, flag)| **flag != false);
    set.map(|(name, _)| match name.as_str() {
        "scoring" => "score".into(),
        "multipass" => "multi-pass".into(),
        name => name.into(),
    })
    .collect()
}

impl Metadata {
    pub fn read(files: &Tree) -> Result<Self> {
        let text = |path: &str| files.get(path).map_or(Ok(String::new()), Blob::read);
        let yaml = parse_yaml("problem.yaml", &text("problem.yaml")?)?;
        let lines = format!(
            "timelimit={}\n{}",
            text(".timelimit")?.trim(),
            text("domjudge-problem.ini")?
        );
        let pairs = lines.lines().filter_map(|line| line.split_once('='));
        let mut ini: BTreeMap<String, String> = pairs
            .map(|(key, value)| {
                (
                    key.trim().into(),
                    value.trim().trim_matches(['"', '\'']).into(),
                )
            })
            .collect();
        ini.retain(|_, value| !value.is_empty());
        let kinds = [kinds(&yaml["type"]), kinds(&yaml["validation"])].concat();
        let metadata = Self { yaml, ini, kinds };
        metadata.check_supported()?;
        Ok(metadata)
    }

    /// To import these as plain problems would give wrong verdicts.
    fn check_supported(&self) -> Result<()> {
        if self.is("multi-pass") {
            refuse!("it is a multi-pass problem, and the judge runs a program once for each case");
        } else if self.is("submit-answer") {
            refuse!("it is a submit-answer problem, and the judge takes programs, not answers");
        } else if ["grading", "scoring"]
            .iter()
            .any(|key| self.yaml[key]["objective"] == "min")
        {
            refuse!("its lowest score is the best, and the judge counts points upwards");
        } else if let Some(kind) = self
            .kinds
            .iter()
            .find(|kind| !KINDS.contains(&kind.as_str()))
        {
            refuse!(
                "`{kind}` is not a type or validation that the judge knows: {}",
                KINDS.join(", ")
            );
        }
        Ok(())
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|word| word == kind)
    }

    pub fn is_legacy(&self) -> bool {
        scalar(&self.yaml["problem_format_version"])
            .is_none_or(|version| version.starts_with("legacy"))
    }

    pub fn ini(&self, key: &str) -> Option<&str> {
        self.ini.get(key).map(String::as_str)
    }

    pub fn timing(&self) -> Result<Timing> {
        let limits = &self.yaml["limits"];
        let multiplier = positive("time_multiplier", &limits["time_multiplier"])?;
        let multiplier = multiplier.or(positive(
            "ac_to_time_limit",
            &limits["time_multipliers"]["ac_to_time_limit"],
        )?);
        Ok(Timing {
            stated: positive("time_limit", &limits["time_limit"])?
                .or(positive("timelimit", &self.ini("timelimit").into())?),
            multiplier: multiplier.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
            resolution: positive("time_resolution", &limits["time_resolution"])?.unwrap_or(1.0),
        })
    }

    /// All but the time limit.
    pub fn limits(&self) -> Result<toml::Table> {
        let limit = |key: &str| positive(key, &self.yaml["limits"][key]);
        let memory = limit("memory")?.unwrap_or(MEMORY_MIB);
        let size = |mib: f64| format!("{mib}MiB");
        let mut limits =
            table! { "memory" => size(memory), "stack" => size(memory.min(LARGEST_STACK_MIB)) };
        limits.extend(limit("output")?.map(|output| ("output".into(), size(output).into())));
        Ok(limits)
    }

    pub fn validation_time(&self) -> Result<String> {
        let stated = positive("validation_time", &self.yaml["limits"]["validation_time"])?;
        Ok(format!("{}s", stated.unwrap_or(VALIDATION_SECONDS)))
    }

    pub fn other_limits(&self) -> Vec<&String> {
        let keys = self.yaml["limits"]
            .as_object()
            .into_iter()
            .flat_map(Map::keys);
        keys.filter(|key| !USED_LIMITS.contains(&key.as_str()))
            .collect()
    }

    /// A file with each `{{constant}}` and `\constant{constant}` replaced by its value.
    pub fn with_constants(&self, blob: &Blob) -> Result<Blob> {
        static USE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\{\{(\w+)(?:\.(\w+))?\}\}|\\constant\{(\w+)(?:\.(\w+))?\}")
                .expect("the pattern is fixed")
        });
        let Some(constants) = self.yaml["constants"].as_object() else {
            return Ok(blob.clone());
        };
        let value = |found: &Captures<'_>| {
            let part = |first| {
                found
                    .get(first)
                    .or(found.get(first + 2))
                    .and_then(|part| str::from_utf8(part.as_bytes()).ok())
            };
            let (constant, variant) = (constants.get(part(1)?)?, part(2).unwrap_or("value"));
            scalar(if constant.is_object() || variant != "value" {
                &constant[variant]
            } else {
                constant
            })
        };
        let replace =
            |found: &Captures<'_>| value(found).map_or(found[0].to_vec(), String::into_bytes);
        Ok(Blob::Bytes(
            USE.replace_all(&blob.bytes()?, replace).into_owned(),
        ))
    }
}
