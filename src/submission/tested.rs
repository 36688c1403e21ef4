//! The files of a submission that unit tests are run on: all of them, as there is no one program.

use super::choose::{Chooser, letters};
use super::gather::{self, TextFiles};
use super::names::{is_named, listed};
use super::source_file::{Needs, Program, SourceFile};
use super::{Additions, Refusal, Submission, additions};
use crate::language::paths::{base_name, stem};
use crate::language::{self, Linking, Sources, is_header};
use crate::model::{BuildSettings, Files, RepairKind};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

/// What the choice of files needs to know of the tests.
pub struct Tests<'a> {
    /// The first one's recipe builds.
    pub languages: &'a [String],
    pub files: &'a Files,
    /// Whether a student's file, by its path and text, is a test or steers tests.
    pub leaves_out: &'a dyn Fn(&str, &str) -> bool,
}

/// The student's files, without the tests. The fallback has only those that the tests need.
pub fn assemble_for_tests(
    submission: &Submission,
    names: &[String],
    build: &BuildSettings,
    provided: &Files,
    tests: &Tests<'_>,
) -> Result<Sources, Refusal> {
    let build = &BuildSettings {
        languages: tests.languages.to_vec(),
        ..build.clone()
    };
    let (language, recipe) = (&tests.languages[0], &build.recipes[&tests.languages[0]]);
    let rules = language::of(recipe);
    // The tests call the student's code as a driver does.
    let as_driver =
        |(path, bytes): (&String, &Vec<u8>)| (format!("{language}/{path}"), bytes.clone());
    let additions = Additions {
        provided: provided.clone(),
        drivers: tests.files.iter().map(as_driver).collect(),
    };
    let mut files = gather::readable(submission, build);
    gather::check_required(&mut files, build)?;
    let shares_names = rules.facts().linking != Linking::Imports;
    files.retain(|path, file| {
        let is_copy = |own: &String| {
            is_named(path, own)
                || (shares_names
                    && base_name(path) == base_name(own)
                    && !(tests.leaves_out)(own, &String::from_utf8_lossy(&tests.files[own])))
        };
        !(tests.leaves_out)(path, &file.text) && !tests.files.keys().any(is_copy)
    });
    let all = gather::allowed_sources(submission, &files, build, &additions)?;
    let (asked, needs) = (Asked(additions.words()), Needs::new(&all));
    let ranked = ranked(&all, &Chooser::new(names, build, &additions), &asked);
    let main = &all[ranked.first().copied().unwrap_or(0)];
    let rivals = other_versions(&all, &ranked, &needs, &asked);
    let lay_out = |chosen: &BTreeSet<usize>| {
        let (kept, spare): (Vec<_>, Vec<_>) = (0..all.len()).partition(|at| chosen.contains(at));
        let spare = Vec::from_iter(spare.iter().map(|&at| all[at].path));
        let mut files = files.clone();
        files.retain(|path, _| !spare.contains(&path.as_str()));
        let sources = Vec::from_iter(kept.iter().map(|&at| all[at].path.to_owned()));
        let notes = [
            (!rivals.is_empty()).then(|| RepairKind::Chosen.of(main.path)),
            (!spare.is_empty()).then(|| RepairKind::LeftOut.of(listed(&spare))),
        ];
        let program = Program {
            language: language.clone(),
            main: main.path.to_owned(),
            project: Some(root(&sources, &files, rules.facts().linking)),
            sources,
            notes: notes.into_iter().flatten().collect(),
            has_rivals: !rivals.is_empty(),
            passed_over: rivals.clone(),
        };
        let mut sources = gather::sources(&program, &files, build, &additions);
        sources.is_project = false;
        if build.repairs {
            rules.repair(&mut sources, recipe, provided);
        }
        additions::provide(&mut sources, provided, recipe);
        sources
    };
    let (whole, needed) = ((0..all.len()).collect(), needs.closure(&ranked));
    let is_fewer = !needed.is_empty() && needed != whole;
    Ok(Sources {
        fallback: is_fewer.then(|| Box::new(lay_out(&needed))),
        ..lay_out(&whole)
    })
}

fn root(sources: &[String], files: &TextFiles, linking: Linking) -> String {
    // Classes read resources, which a project keeps apart from its sources.
    let is_used = |path: &&String| is_header(path) || linking == Linking::Classes;
    gather::common_folder(sources.iter().chain(files.keys().filter(is_used)))
}

/// The words of the tests and of the provided files.
struct Asked(HashSet<String>);

impl Asked {
    fn names_file(&self, source: &SourceFile<'_>) -> bool {
        self.0.contains(stem(source.path))
    }

    /// The definitions that the tests name. Java's have their package before them.
    fn definitions<'a>(&self, source: &'a SourceFile<'_>) -> BTreeSet<&'a String> {
        let is_asked = |name: &&String| {
            let simple = name.rsplit('.').next().unwrap_or(name);
            simple != "main" && self.0.contains(simple)
        };
        source.outline.defines.iter().filter(is_asked).collect()
    }
}

/// The sources that the tests name, the likeliest first. Of two versions of one, only the likelier.
fn ranked(all: &[SourceFile<'_>], chooser: &Chooser<'_>, asked: &Asked) -> Vec<usize> {
    let mut named = Vec::from_iter(0..all.len());
    named.retain(|&at| asked.names_file(&all[at]) || !asked.definitions(&all[at]).is_empty());
    named.sort_by_key(|&at| {
        let path = all[at].path;
        let likelihood = (asked.names_file(&all[at]), chooser.fit(path));
        (Reverse(likelihood), path.matches('/').count(), path.len())
    });
    let mut taken = HashSet::new();
    named.retain(|&at| {
        let defined = asked.definitions(&all[at]);
        let is_new = defined.iter().all(|name| !taken.contains(name));
        taken.extend(defined.into_iter().filter(|_| is_new));
        is_new
    });
    named
}

/// The files that the tests do not reach, and that the student may have meant in place of one that they do.
fn other_versions(
    all: &[SourceFile<'_>],
    ranked: &[usize],
    needs: &Needs,
    asked: &Asked,
) -> BTreeSet<String> {
    // Tests reach a module only by its name, whatever it defines.
    let is_reached = |at: &usize| all[*at].is_linked() || asked.names_file(&all[*at]);
    let mut starts = Vec::from_iter(ranked.iter().copied().filter(is_reached));
    starts.extend(ranked.first());
    let reached = needs.closure(&starts);
    let is_version_of = |other: &SourceFile<'_>, used: &SourceFile<'_>| {
        let (offered, wanted) = (asked.definitions(other), asked.definitions(used));
        let mut shared = other.outline.defines.intersection(&used.outline.defines);
        let is_named_alike = letters(stem(other.path)).contains(&letters(stem(used.path)));
        match is_named_alike {
            true if base_name(other.path) == base_name(used.path) => shared.next().is_some(),
            _ if asked.names_file(other) => false,
            true => !offered.is_empty() || shared.any(|name| name != "main"),
            false => !wanted.is_empty() && wanted.is_subset(&offered),
        }
    };
    let used = || reached.iter().map(|&at| &all[at]);
    let others = (0..all.len()).filter(|at| !reached.contains(at));
    others
        .map(|at| &all[at])
        .filter(|other| used().all(|used| used.text != other.text))
        .filter(|other| used().any(|used| is_version_of(other, used)))
        .map(|other| other.path.to_owned())
        .collect()
}
