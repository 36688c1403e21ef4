//! A package's example submissions, and the verdicts here that their authors' verdicts cover.

use super::metadata::{parse_yaml, words};
use super::package::Package;
use super::programs::{entries, language_name, renamed};
use crate::exchange::import::draft::{Draft, Sample};
use crate::exchange::import::source::ancestors;
use crate::exchange::tree::{self, Blob};
use crate::exchange::{Result, some_of};
use crate::model::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, Stalled, TimeLimit,
    WrongAnswer,
};
use globset::{GlobBuilder, GlobMatcher};
use serde_json::Value;

/// DOMjudge's way to file a submission, in a comment.
const TAG: &str = "@EXPECTED_RESULTS@:";
/// The best reference first.
const PREFERRED: [&str; 5] = ["cpp", "c", "rust", "java", "python"];

/// Every way to be rejected, the likeliest first, and then the pass.
const OUTCOMES: [Verdict; 7] = [
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    MemoryLimit,
    Stalled,
    OutputLimit,
    Accepted,
];

/// A verdict of the format or of DOMjudge, or the name of a folder of submissions.
fn covered(name: &str) -> &'static [Verdict] {
    let [rejected @ .., _] = &OUTCOMES;
    match name.trim().to_lowercase().replace('-', "_").as_str() {
        "ac" | "accepted" | "correct" => &[Accepted],
        "wa" | "wrong_answer" | "no_output" => &[WrongAnswer, OutputLimit],
        "tle" | "time_limit_exceeded" | "timelimit" => &[TimeLimit, Stalled, OutputLimit],
        "rte" | "run_time_error" | "run_error" => &[RuntimeError, MemoryLimit, OutputLimit],
        "mle" | "memory_limit" | "memory_limit_exceeded" => &[MemoryLimit],
        "ole" | "output_limit" | "output_limit_exceeded" => &[OutputLimit],
        "ce" | "compiler_error" | "compile_error" => &[CompileError],
        "brute_force" => &[TimeLimit, RuntimeError, MemoryLimit, Stalled, OutputLimit],
        "rejected" => rejected,
        // A validator may accept every case and still give part of the points.
        "partially_accepted" => &OUTCOMES,
        _ => &[],
    }
}

fn covered_by_any(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Verdict> {
    names
        .into_iter()
        .flat_map(|name| covered(name.as_ref()))
        .copied()
        .collect()
}

pub fn add(package: &Package<'_>, draft: &mut Draft) -> Result<()> {
    let mut submissions = tree::under(package.files, "submissions");
    let rules = submissions
        .remove("submissions.yaml")
        .as_ref()
        .map_or(Ok(String::new()), Blob::read)?;
    let rules = parse_yaml("submissions/submissions.yaml", &rules)?;
    let rules = by_pattern(&rules);
    let allowed = draft
        .keys
        .get("languages")
        .and_then(toml::Value::as_array)
        .cloned();
    let (mut samples, mut foreign, mut unfiled) = (Vec::new(), Vec::new(), Vec::new());
    for folder in entries(submissions.clone()).into_keys() {
        for (name, files) in entries(tree::under(&submissions, &folder)) {
            let origin = format!("{folder}/{name}");
            let rules = rules_for(&rules, &origin);
            let files = package.sources(&files)?;
            let stated = rules
                .iter()
                .find_map(|rule| rule["language"].as_str())
                .map(language_name);
            let is_allowed = |language: &&str| {
                stated.is_none_or(|stated| stated == *language)
                    && allowed
                        .as_ref()
                        .is_none_or(|allowed| allowed.contains(&(*language).into()))
            };
            let texts = files
                .values()
                .map(Blob::read)
                .collect::<std::io::Result<Vec<_>>>()?;
            let is_python2 = texts.iter().any(|text| {
                text.lines()
                    .next()
                    .is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
            });
            let verdicts = verdicts(&folder, &rules, &texts);
            match package
                .language_of(&files)
                .filter(is_allowed)
                .filter(|_| !is_python2)
            {
                _ if name.ends_with(".disabled") => {}
                None => foreign.push(origin),
                Some(_) if verdicts.is_empty() => unfiled.push(origin),
                Some(language) => {
                    let is_model = rules.iter().any(|rule| rule["model_solution"] == true);
                    let rank = (
                        !is_model,
                        PREFERRED
                            .iter()
                            .position(|known| *known == language)
                            .unwrap_or(PREFERRED.len()),
                    );
                    let name = if files.contains_key(&renamed(&name)) {
                        renamed(&name)
                    } else {
                        name
                    };
                    samples.push((
                        rank,
                        Sample {
                            origin,
                            name,
                            files,
                            language: language.to_owned(),
                            bounds_time: bounds_time(package, &folder, &rules, &verdicts),
                            verdicts,
                        },
                    ));
                }
            }
        }
    }
    samples.sort_by_key(|(rank, _)| *rank);
    draft.samples = samples.into_iter().map(|(_, sample)| sample).collect();
    for (names, cause) in [
        (foreign, "in languages that the exercise cannot build"),
        (unfiled, "that are filed under no definite verdict"),
    ] {
        if !names.is_empty() {
            draft
                .notes
                .push(format!("left out submissions {cause}: {}", some_of(&names)));
        }
    }
    Ok(())
}

/// The entries of submissions.yaml.
fn by_pattern(rules: &Value) -> Vec<(GlobMatcher, &Value)> {
    let entries = rules.as_object().into_iter().flatten();
    let compiled = entries.filter_map(|(pattern, rule)| {
        let glob = GlobBuilder::new(pattern).literal_separator(true).build();
        Some((glob.ok()?.compile_matcher(), rule))
    });
    compiled.collect()
}

/// Those that match a submission or its folder.
fn rules_for<'a>(rules: &[(GlobMatcher, &'a Value)], origin: &str) -> Vec<&'a Value> {
    let matches = |pattern: &GlobMatcher| ancestors(origin).any(|path| pattern.is_match(path));
    let matching = rules.iter().filter(|(pattern, _)| matches(pattern));
    matching.map(|(_, rule)| *rule).collect()
}

/// In the legacy format the accepted submissions set the time limit; since 2025-09, all that may
/// not exceed it, unless they opt out.
fn bounds_time(
    package: &Package<'_>,
    folder: &str,
    rules: &[&Value],
    verdicts: &[Verdict],
) -> bool {
    let has_choice = |choice: Value| {
        rules
            .iter()
            .any(|rule| rule["use_for_time_limit"] == choice)
    };
    if package.metadata.is_legacy() {
        return verdicts.iter().all(|verdict| *verdict == Accepted);
    } else if has_choice("lower".into()) || has_choice(false.into()) {
        return has_choice("lower".into());
    }
    let permitted: Vec<Vec<Verdict>> = rules
        .iter()
        .map(|rule| covered_by_any(words(&rule["permitted"])))
        .filter(|list| !list.is_empty())
        .collect();
    match permitted.is_empty() {
        true => ["accepted", "wrong_answer", "run_time_error"].contains(&folder),
        false => permitted.iter().any(|list| !list.contains(&TimeLimit)),
    }
}

fn verdicts(folder: &str, rules: &[&Value], texts: &[String]) -> Vec<Verdict> {
    let stated = |key: &str| {
        let lists = rules
            .iter()
            .map(|rule| covered_by_any(words(&rule[key])))
            .filter(|list| !list.is_empty());
        lists.reduce(|all, list| {
            all.into_iter()
                .filter(|verdict| list.contains(verdict))
                .collect()
        })
    };
    let tagged = texts
        .iter()
        .find_map(|text| text.split_once(TAG)?.1.lines().next());
    let tagged = tagged.map(|names| covered_by_any(names.split([',', ' ', '*'])));
    // A list that allows both a pass and a failure promises nothing.
    let is_definite = |verdicts: &Vec<Verdict>| {
        verdicts.iter().all(|verdict| *verdict == Accepted) || !verdicts.contains(&Accepted)
    };
    let [required, tagged, permitted] = [stated("required"), tagged, stated("permitted")]
        .map(|verdicts| verdicts.filter(is_definite));
    let mut choices = [required, tagged, Some(covered(folder).to_vec()), permitted]
        .into_iter()
        .flatten();
    choices
        .find(|verdicts| !verdicts.is_empty())
        .unwrap_or_default()
}
