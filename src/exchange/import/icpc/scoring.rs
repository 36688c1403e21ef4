//! A package's tree of test data groups, as the flat groups of an exercise.

use super::cases::Folders;
use super::metadata::{Metadata, amount, words};
use crate::exchange::Result;
use crate::exchange::import::draft::{Draft, Group};
use crate::exchange::import::source::{ancestors, parent};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const FULL_SCORE: f64 = 100.0;
const LEGACY_KEYS: [&str; 4] = ["grader_flags", "accept_score", "range", "on_reject"];

/// A group, and the folder whose cases it has, but for those of a deeper one.
struct FolderGroup {
    folder: String,
    points: f64,
    all_or_nothing: bool,
    /// What the validator's scores must come to for all the points.
    scores_out_of: Option<f64>,
}

#[derive(Clone, Default)]
struct Contents<'a> {
    own_cases: usize,
    folders: BTreeSet<&'a str>,
}

struct StatedScoring {
    top: Option<f64>,
    all_or_nothing: Option<bool>,
}

struct GroupPlanner<'a> {
    folders: &'a Folders,
    /// Of each folder that has cases at any depth.
    contents: BTreeMap<&'a str, Contents<'a>>,
    validator_scores: bool,
    notes: Vec<String>,
}

pub fn add_groups(metadata: &Metadata, folders: &Folders, draft: &mut Draft) -> Result<()> {
    let mut contents = BTreeMap::<&str, Contents>::new();
    for place in draft.cases.iter().map(|case| parent(&case.label)) {
        contents.entry(place).or_default().own_cases += 1;
        for (inner, outer) in ancestors(place).zip(ancestors(place).skip(1)) {
            contents.entry(outer).or_default().folders.insert(inner);
        }
    }
    let mut planner = GroupPlanner {
        folders,
        contents,
        validator_scores: metadata.is("score"),
        notes: Vec::new(),
    };
    // Drafts of the new format kept the old keys for a while.
    let has_legacy_keys = folders
        .0
        .values()
        .any(|keys| LEGACY_KEYS.iter().any(|key| keys.get(key).is_some()));
    let parts = match metadata.is("scoring") {
        false => vec![FolderGroup {
            folder: String::new(),
            points: FULL_SCORE,
            all_or_nothing: true,
            scores_out_of: None,
        }],
        true if metadata.is_legacy() || has_legacy_keys => planner.legacy("")?,
        true => planner.current()?,
    };
    draft.notes.extend(planner.notes);
    let parts: BTreeMap<&str, &FolderGroup> =
        parts.iter().map(|part| (&*part.folder, part)).collect();
    let mut places = BTreeMap::new();
    for case in &mut draft.cases {
        let part = ancestors(parent(&case.label)).find_map(|folder| parts.get(folder));
        case.group = part.map(|part| {
            *places.entry(&part.folder).or_insert_with(|| {
                draft.groups.push(part.group());
                draft.groups.len() - 1
            })
        });
    }
    Ok(())
}

impl FolderGroup {
    /// Whether it earns just what its validator's scores add up to.
    fn is_plain_sum(&self) -> bool {
        self.points == 0.0 || (!self.all_or_nothing && self.scores_out_of == Some(self.points))
    }

    fn group(&self) -> Group {
        Group {
            name: match self.folder.as_str() {
                "" => "all".into(),
                folder => folder.trim_start_matches("secret/").into(),
            },
            points: self.points,
            all_or_nothing: self.all_or_nothing,
            scores_out_of: self
                .scores_out_of
                .filter(|most| *most > 0.0 && self.points > 0.0),
        }
    }
}

fn total(parts: &[FolderGroup]) -> f64 {
    parts.iter().map(|part| part.points).sum()
}

impl<'a> GroupPlanner<'a> {
    fn contents(&self, folder: &str) -> Contents<'a> {
        self.contents.get(folder).cloned().unwrap_or_default()
    }

    fn legacy(&mut self, folder: &str) -> Result<Vec<FolderGroup>> {
        let setting = |key: &str| self.folders.inherited(folder, key);
        let flags = words(setting("grader_flags"));
        let has = |flag: &str| flags.iter().any(|given| given == flag);
        let mode = flags
            .iter()
            .map(String::as_str)
            .rfind(|flag| ["sum", "avg", "min", "max"].contains(flag))
            .unwrap_or("sum");
        let forgives = has("accept_if_any_accepted") || has("always_accept");
        let continues = setting("on_reject") == "continue";
        let each = amount("accept_score", setting("accept_score"))?.unwrap_or(1.0);
        let top = words(setting("range"))
            .get(1)
            .and_then(|top| top.parse::<f64>().ok())
            .filter(|top| (0.0..=1e9).contains(top));
        let custom_grader = self.folders.own(folder)["grading"] == "custom";
        if custom_grader
            || mode == "max"
            || amount("reject_score", &self.folders.own(folder)["reject_score"])?
                .is_some_and(|score| score > 0.0)
        {
            self.notes.push(format!("data/{folder} is scored by a grader, by `max` or with a `reject_score`, which have no equal here; check the points of its group"));
        }
        let Contents {
            own_cases: count,
            folders: children,
        } = self.contents(folder);
        let mut branches: Vec<Vec<FolderGroup>> = Vec::new();
        for child in children {
            let mut parts = self.legacy(child)?;
            if child == "sample" && has("ignore_sample") {
                parts.iter_mut().for_each(|part| part.points = 0.0);
            }
            branches.push(parts);
        }
        let results = (count + branches.len()) as f64;
        let is_leaf = branches.is_empty();
        let skips_sample = has("ignore_sample") && folder.is_empty();
        if mode == "min" && !is_leaf && !skips_sample {
            self.notes.push(format!("data/{folder} gets the least score of its groups, which has no equal here; check their points"));
        }
        if mode == "min" && !folder.is_empty() {
            let least = branches
                .iter()
                .map(|parts| total(parts))
                .chain((count > 0).then_some(each))
                .fold(f64::INFINITY, f64::min);
            let points = top.filter(|_| self.validator_scores).unwrap_or(least);
            return Ok(vec![FolderGroup {
                folder: folder.into(),
                points,
                all_or_nothing: true,
                scores_out_of: top.filter(|_| self.validator_scores),
            }]);
        }
        let scored = branches.iter().filter(|parts| total(parts) > 0.0).count();
        let all_or_nothing = !continues && !forgives && !self.validator_scores;
        if !continues && scored + count.min(1) > 1 {
            self.notes.push(format!("a contest stops at the first group of data/{folder} that fails; here each earns its own points"));
        } else if !continues && !all_or_nothing && count > 1 {
            self.notes.push(format!("a contest stops at the first case of data/{folder} that fails; here each earns its own points"));
        } else if continues && !forgives && results > 1.0 && folder == "secret" {
            self.notes.push("without `accept_if_any_accepted`, a contest gives no score to a program that fails a case of data/secret; here it keeps the rest".into());
        }
        let mut parts: Vec<FolderGroup> = branches.into_iter().flatten().collect();
        let mut own = FolderGroup {
            folder: folder.into(),
            points: each * count as f64,
            all_or_nothing,
            scores_out_of: None,
        };
        let mut scale = if mode == "sum" || skips_sample {
            1.0
        } else {
            1.0 / results
        };
        match top {
            _ if !self.validator_scores || count == 0 => {}
            Some(top) if is_leaf => {
                (own.points, own.scores_out_of) = (top, Some(top / scale));
                scale = 1.0;
            }
            _ => self.notes.push(format!("the validator scores the cases of data/{folder} with no bound of their own; give their group the most `points` that can be earned, and the sum of scores that earns them as `scores_out_of`")),
        }
        parts.push(own);
        parts.iter_mut().for_each(|part| part.points *= scale);
        match top.filter(|top| total(&parts) > top * (1.0 + 1e-9)) {
            // Groups that inherit one range share it.
            Some(top) if !folder.is_empty() && parts.iter().all(FolderGroup::is_plain_sum) => {
                parts = vec![FolderGroup {
                    folder: folder.into(),
                    points: top,
                    all_or_nothing: false,
                    scores_out_of: Some(top),
                }];
            }
            Some(top) => self.notes.push(format!(
                "the groups of data/{folder} come to {} points here, though its range ends at {top}; check their points",
                crate::text::points(total(&parts))
            )),
            None => {}
        }
        Ok(parts)
    }

    /// The keys may have their final names, or those of a draft.
    fn rules(&mut self, folder: &str) -> Result<StatedScoring> {
        let own = self.folders.own(folder);
        let either = |key: &str, drafted: &str| own.get(key).unwrap_or(&own["scoring"][drafted]);
        let required = words(either("require_pass", "require_pass"));
        if !required.is_empty() {
            self.notes.push(format!(
                "data/{folder} earns its points here even when {} fails",
                required.join(" or ")
            ));
        }
        let top = match either("max_score", "score") {
            Value::String(word) if word == "unbounded" => {
                self.notes.push(format!("the score of data/{folder} has no upper bound; give its group the most points that can be earned"));
                None
            }
            top => amount("max_score", top)?,
        };
        let aggregation = either("score_aggregation", "aggregation").as_str();
        let all_or_nothing = aggregation.map(|way| way != "sum");
        Ok(StatedScoring {
            top,
            all_or_nothing,
        })
    }

    fn current(&mut self) -> Result<Vec<FolderGroup>> {
        let StatedScoring {
            top,
            all_or_nothing,
        } = self.rules("secret")?;
        let whole = FolderGroup {
            folder: "secret".into(),
            points: top.unwrap_or(FULL_SCORE),
            all_or_nothing: all_or_nothing.unwrap_or(false),
            scores_out_of: None,
        };
        if self.folders.own("secret")["score_aggregation"] == "min"
            && !self.contents("secret").folders.is_empty()
        {
            self.notes.push("data/secret gets the least score of its groups; here it gets that of its worst case".into());
        }
        let mut rules = Vec::new();
        for folder in self.contents("secret").folders {
            if self.folders.0.contains_key(folder) && !whole.all_or_nothing {
                rules.push((folder, self.rules(folder)?));
            }
        }
        // Groups that state no score share what the others leave.
        let stated: Vec<f64> = rules.iter().filter_map(|(_, rules)| rules.top).collect();
        let left = (whole.points - stated.iter().sum::<f64>()).max(0.0);
        let unstated = rules.len() - stated.len();
        let mut parts = vec![
            FolderGroup {
                folder: "sample".into(),
                points: 0.0,
                all_or_nothing: false,
                scores_out_of: None,
            },
            FolderGroup {
                points: if unstated == 0 { left } else { 0.0 },
                ..whole
            },
        ];
        for (
            folder,
            StatedScoring {
                top,
                all_or_nothing,
            },
        ) in rules
        {
            parts.push(FolderGroup {
                folder: folder.into(),
                points: top.unwrap_or(left / unstated as f64),
                all_or_nothing: all_or_nothing.unwrap_or(true),
                scores_out_of: None,
            });
        }
        Ok(parts)
    }
}
