//! The points that a person gave, wherever they wrote them down.

use super::scheme::Scheme;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// For one student.
pub type Decisions = BTreeMap<Item, ManualPoints>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ManualPoints {
    pub points: f64,
    pub reason: String,
    /// `None` for a row of overrides.csv.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Signature>,
}

/// Who decided something at the desk, and when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// The decision's id.
    pub decision: String,
    pub marker: String,
    pub time: jiff::Timestamp,
}

/// What a person can give points for. The numbers are places in the scheme.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Rubric { exercise: usize, criterion: usize },
    Exercise(usize),
    Total,
}

pub struct NamedItem {
    pub item: Item,
    pub name: String,
    pub out_of: f64,
}

pub fn items(scheme: &Scheme) -> Vec<NamedItem> {
    let mut items = Vec::new();
    let mut add = |item, name, out_of| items.push(NamedItem { item, name, out_of });
    for (exercise, own) in scheme.exercises.iter().enumerate() {
        for (criterion, rule) in own.rubric.iter().enumerate() {
            let name = format!("{}/{}", own.name, rule.name);
            add(
                Item::Rubric {
                    exercise,
                    criterion,
                },
                name,
                rule.points,
            );
        }
        add(Item::Exercise(exercise), own.name.clone(), own.out_of());
    }
    add(Item::Total, "total".into(), scheme.out_of());
    items
}
