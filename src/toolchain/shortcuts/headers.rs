//! Precompiled C++ headers: most of g++'s time goes to reading `<iostream>`.
//!
//! One holds the very headers with which a source begins, in their order. So it supplies nothing
//! that the student left out, and the program comes out the same.

use super::gcc_command::GccCommand;
use super::workshop::Workshop;
use crate::digest::Digest;
use crate::model::Files;
use crate::sandbox::{Collect, Ending, Job};
use crate::toolchain::cache::{Built, CachedFolder};
use crate::toolchain::log::Log;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub const HEADER: &str = "leading.h";
const PRECOMPILED: &str = "leading.h.gch";

/// A list without one of these is read too quickly to be worth keeping.
const LARGE_HEADERS: [&str; 4] = ["iostream", "fstream", "sstream", "bits/stdc++.h"];
const MOST_HEADERS: usize = 16;

/// Making one costs two builds, and saves a third of each later one.
const BUILDS_BEFORE_FIRST: usize = 3;
/// A longer list saves only a little more.
const BUILDS_BEFORE_LONGER: usize = 40;
/// Each takes 25 to 100 MiB of disk, until the judge ends.
const MOST_KEPT: usize = 12;

/// By the compiler, its flags and the list of headers.
#[derive(Default)]
pub struct PrecompiledHeaders(Mutex<HashMap<String, State>>);

enum State {
    /// So many builds could have used it.
    Wanted(usize),
    /// It is being made, or could not be.
    Tried,
    Ready(Arc<CachedFolder>),
}

impl PrecompiledHeaders {
    /// Makes one first, if enough builds have wanted it. Nobody waits for another's to be made.
    pub fn longest_for(
        &self,
        command: &GccCommand,
        job: &Job,
        workshop: &Workshop,
    ) -> Option<Arc<CachedFolder>> {
        let is_large = |name: &String| LARGE_HEADERS.contains(&name.as_str());
        let shortest = command.headers.iter().position(is_large)? + 1;
        let key = |length: usize| {
            let parts = (&job.env, &command.flags, &command.headers[..length]);
            let mut key = Digest::default();
            key.add(&workshop.tools.identity).add_value(&parts).finish()
        };
        let mut states = self.states();
        let (mut ready, mut needed, mut wanted) = (None, BUILDS_BEFORE_FIRST, Vec::new());
        for length in (shortest..=command.headers.len().min(MOST_HEADERS)).rev() {
            match states.entry(key(length)).or_insert(State::Wanted(0)) {
                State::Wanted(builds) => {
                    *builds += 1;
                    wanted.push((length, *builds));
                }
                State::Tried => needed = BUILDS_BEFORE_LONGER,
                State::Ready(folder) => {
                    (ready, needed) = (Some(Arc::clone(folder)), BUILDS_BEFORE_LONGER);
                    break;
                }
            }
        }
        let kept = states.values().filter(|it| !matches!(it, State::Wanted(_)));
        let due = wanted.iter().find(|(_, builds)| *builds >= needed);
        let Some(&(length, _)) = due.filter(|_| kept.count() < MOST_KEPT) else {
            return ready;
        };
        states.insert(key(length), State::Tried);
        drop(states);
        let Some(made) = precompile(&command.headers[..length], &command.flags, job, workshop)
        else {
            return ready;
        };
        self.states()
            .insert(key(length), State::Ready(Arc::clone(&made)));
        Some(made)
    }

    fn states(&self) -> MutexGuard<'_, HashMap<String, State>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It sees no file of any student's, and is not kept for a later run, whose headers may be newer.
fn precompile(
    headers: &[String],
    flags: &[&str],
    build: &Job,
    workshop: &Workshop,
) -> Option<Arc<CachedFolder>> {
    let lines = headers.iter().map(|name| format!("#include <{name}>\n"));
    let files = Files::from([(HEADER.to_owned(), String::from_iter(lines).into_bytes())]);
    let last = ["-x", "c++-header", HEADER, "-o", PRECOMPILED];
    let argv = [&[build.argv[0].as_str()], flags, &last].concat();
    let job = Job {
        argv: argv.into_iter().map(String::from).collect(),
        files: &files,
        collect: Collect::Under(String::new()),
        ..build.clone()
    };
    tracing::debug!(?headers, "precompiles");
    let outcome = workshop.sandbox.run(&job, b"").ok()?;
    // What a header says, as one that is out of date does, each student has to hear.
    let is_clean = outcome.ending == Ending::Exited(0) && outcome.stderr.is_empty();
    let built = Built {
        log: Log::default(),
        files: is_clean.then_some(outcome.files),
    };
    workshop.cache.temporary(built).ok()?.folder
}
