//! How points become marks.

use super::Localized;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// Each case earns its own points.
    #[default]
    Each,
    /// All or nothing.
    All,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Attempt {
    #[default]
    Latest,
    Best,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rounding {
    pub step: f64,
    pub mode: RoundingMode,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RoundingMode {
    #[default]
    Nearest,
    Up,
    Down,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    /// Exercises and their weights, in declared order.
    pub exercises: Vec<(String, f64)>,
    /// Keeps the offset that it was written with.
    pub deadline: Option<jiff::ZonedDateTime>,
    pub late: Option<LatePolicy>,
    pub attempt: Option<Attempt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    /// The share of the mark that is lost, from 0 to 1.
    pub penalty: f64,
    /// The penalty applies for each started period; once, if there is none.
    pub per: Option<Duration>,
    /// Work that is later than this does not count.
    pub until: Option<Duration>,
}

/// Something that an instructor scores by reading.
#[derive(Debug, Clone, PartialEq)]
pub struct RubricItem {
    pub name: String,
    pub points: f64,
    pub description: Option<Localized>,
}
