//! The files of a submission that unit tests are run on: all of them, as there is no one program.

use super::choose::Chooser;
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
    let ranked = ranked(
        &all,
        &Chooser::new(names, build, &additions),
        &additions.words(),
    );
    let main = &all[ranked.first().copied().unwrap_or(0)];
    let is_rival = |other: &&SourceFile<'_>| {
        base_name(other.path) == base_name(main.path)
            && other.text != main.text
            && !other.outline.defines.is_disjoint(&main.outline.defines)
    };
    let rivals = BTreeSet::from_iter(all.iter().filter(is_rival).map(|it| it.path.to_owned()));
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
    let (whole, needed) = ((0..all.len()).collect(), Needs::new(&all).closure(&ranked));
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

/// The sources that the tests name, the likeliest first. Of two versions of one, only the likelier.
fn ranked(all: &[SourceFile<'_>], chooser: &Chooser<'_>, asked: &HashSet<String>) -> Vec<usize> {
    let defined = |at: usize| {
        let names = all[at].outline.defines.iter();
        names.filter(|name| *name != "main" && asked.contains(*name))
    };
    let is_asked_for = |at: usize| asked.contains(stem(all[at].path));
    let mut named = Vec::from_iter(0..all.len());
    named.retain(|&at| is_asked_for(at) || defined(at).next().is_some());
    named.sort_by_key(|&at| {
        let path = all[at].path;
        let likelihood = (is_asked_for(at), chooser.fit(path));
        (Reverse(likelihood), path.matches('/').count(), path.len())
    });
    let mut taken = HashSet::new();
    named.retain(|&at| {
        let is_new = defined(at).all(|name| !taken.contains(name));
        taken.extend(defined(at).filter(|_| is_new));
        is_new
    });
    named
}
