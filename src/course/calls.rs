//! The keys of a case that is a call, and the builds that calls share.

use super::exercise::Case;
use super::keys::{CaseKeys, Layer};
use super::mistakes::Mistakes;
use crate::compare::value;
use crate::digest::Digest;
use crate::language::{self, Code};
use crate::model::{BuildSettings, Call, CallResult, CallSettings, Settings};
use std::collections::HashMap;
use std::sync::Arc;

/// Takes the call's keys out of a case's. Nothing if it is no call.
pub fn take(keys: &mut CaseKeys, mistakes: &mut Mistakes) -> Option<CallSettings> {
    let Some(expression) = keys.call.take() else {
        let given = [
            ("setup", keys.setup.is_some()),
            ("returns", keys.returns.is_some()),
            ("raises", keys.raises.is_some()),
        ];
        for (key, _) in given.into_iter().filter(|(_, is_given)| *is_given) {
            mistakes.add(&[key], format!("`{key}` needs a `call` beside it"));
        }
        return None;
    };
    let of_programs = [
        ("oracle", keys.oracle.is_some()),
        ("exit", keys.exit.is_some()),
        ("driver", keys.driver.is_some()),
    ];
    for (key, _) in of_programs.into_iter().filter(|(_, is_given)| *is_given) {
        mistakes.add(
            &[key],
            format!("`{key}` means nothing to a case with a `call`; remove it"),
        );
    }
    let expected = match (keys.returns.take(), keys.raises.take()) {
        (Some(_), Some(_)) => {
            mistakes.add(&["raises"], "give `returns` or `raises`, not both");
            CallResult::Snapshot
        }
        (Some(written), None) => returns(written, mistakes),
        (None, Some(written)) => raises(&written, mistakes),
        (None, None) => CallResult::Snapshot,
    };
    let setup = dedented(&keys.setup.take().unwrap_or_default());
    let expression = expression.trim().trim_end_matches(';').to_owned();
    let id = Digest::default().add(&setup).add(&expression).finish()[..12].to_owned();
    Some(CallSettings {
        call: Call {
            id,
            setup,
            expression,
        },
        expected,
    })
}

/// TOML's own numbers, booleans and arrays serve as they are.
fn returns(written: toml::Value, mistakes: &mut Mistakes) -> CallResult {
    let text = match written {
        toml::Value::String(text) => text,
        other => literal(&other),
    };
    match value::parse(&text) {
        Ok(value) if value.opaque_part().is_none() => {}
        Ok(_) => mistakes.add(
            &["returns"],
            "`returns` must be a value, with no `<…>` in it",
        ),
        Err(error) => mistakes.add(
            &["returns"],
            format!("`returns` cannot be read as a value: {error}"),
        ),
    }
    CallResult::Returns(text)
}

/// Not as TOML writes it, which may quote a string in a way that has no escapes.
fn literal(value: &toml::Value) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        toml::Value::String(text) => quoted(text),
        toml::Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(literal)).join(", "))
        }
        toml::Value::Table(table) => {
            let entries = table
                .iter()
                .map(|(key, value)| format!("{}: {}", quoted(key), literal(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        other => other.to_string(),
    }
}

fn raises(written: &str, mistakes: &mut Mistakes) -> CallResult {
    let (class, message) = written.split_once(": ").unwrap_or((written, ""));
    let class = class.trim();
    if class.is_empty()
        || !class
            .chars()
            .all(|it| it.is_alphanumeric() || "_.:$".contains(it))
    {
        let advice = "`raises` must name a class, as in \"ValueError\" or \"ValueError: part of its message\"";
        mistakes.add(&["raises"], advice);
    }
    CallResult::Raises {
        class: class.to_owned(),
        message: message.trim().to_owned(),
    }
}

/// Without the indentation that all lines share.
fn dedented(text: &str) -> String {
    let lines = || text.lines().skip_while(|line| line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = lines()
        .filter(|line| !line.trim().is_empty())
        .map(indent)
        .min()
        .unwrap_or(0);
    let lines = Vec::from_iter(lines().map(|line| line.get(shared..).unwrap_or("")));
    lines.join("\n").trim_end().to_owned()
}

/// Without what the levels above set for whole programs.
pub fn layer(inherited: Layer) -> Layer {
    let mut layer = Layer {
        oracle: None,
        exit: None,
        driver: None,
        make: None,
        ..inherited
    };
    if let Some(compare) = &mut layer.compare {
        compare.0.suit_call();
    }
    layer
}

/// A call that no language can read would be held against every student.
pub fn check_syntax(call: &Call, build: &BuildSettings, mistakes: &mut Mistakes) {
    let names = callable_languages(build);
    let is_sound = |call: &Call| {
        names.iter().any(|name| {
            let language = language::of(&build.recipes[name]);
            language.calls().is_some_and(|driver| {
                let file = driver.as_file(call);
                let code = Code::parse(&file, language.facts());
                code.root().is_none() || !code.has_errors()
            })
        })
    };
    if names.is_empty() {
        let known = Vec::from_iter(language::names()).join(", ");
        mistakes.add(&["call"], format!("a `call` works only in {known}"));
    } else if call.expression.is_empty() || !is_sound(call) {
        let setup_alone = Call {
            expression: "f()".into(),
            ..call.clone()
        };
        let (key, what) = match is_sound(&setup_alone) {
            true => ("call", "one expression"),
            false => ("setup", "statements"),
        };
        let language = if let [only] = &names[..] {
            only
        } else {
            "the exercise's language"
        };
        let advice = format!(
            "`{key}` cannot be read as {what} in {language}; check its brackets and quotes"
        );
        mistakes.add(&[key], advice);
    }
}

fn callable_languages(build: &BuildSettings) -> Vec<String> {
    let is_allowed = |name: &String| build.languages.is_empty() || build.languages.contains(name);
    let recipes = build.recipes.iter();
    let callable =
        recipes.filter(|(name, recipe)| is_allowed(name) && language::of(recipe).calls().is_some());
    callable.map(|(name, _)| name.clone()).collect()
}

/// Calls that agree on how to build share one build. Hidden ones get their own, since a program
/// could print what it was built with.
pub fn share_builds(cases: &mut [Case]) {
    let key = |settings: &Settings| (Arc::as_ptr(&settings.build), settings.hidden);
    let mut builds = HashMap::new();
    for settings in cases.iter().map(|case| &case.settings) {
        let Some(CallSettings { call, .. }) = &settings.call else {
            continue;
        };
        let build = builds.entry(key(settings)).or_insert_with(|| {
            let mut build = (*settings.build).clone();
            let callable = callable_languages(&build);
            if callable.len() < build.recipes.len() {
                build.languages = callable;
            }
            build
        });
        build.calls.insert(call.id.clone(), call.clone());
    }
    let builds: HashMap<_, _> = builds
        .into_iter()
        .map(|(key, build)| (key, Arc::new(build)))
        .collect();
    let own = |case: &Case| {
        builds
            .get(&key(&case.settings))
            .filter(|_| case.is_call())
            .cloned()
    };
    let chosen = Vec::from_iter(cases.iter().map(own));
    for (case, build) in cases.iter_mut().zip(chosen) {
        if let Some(build) = build {
            Arc::make_mut(&mut case.settings).build = build;
        }
    }
}
