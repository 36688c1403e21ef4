//! A shorter list of libraries, from which GNU ld links the very same bytes.
//!
//! gcc names some libraries twice, and some that only optimised code calls. Before each, ld copies
//! its whole table of symbols, in case the library turns out to be needless: a third of its time.

use super::gcc_command::GccCommand;
use super::workshop::Workshop;
use crate::digest::Digest;
use crate::memo::Memo;
use crate::model::Files;
use crate::sandbox::{Ending, Job};
use std::sync::atomic::{AtomicUsize, Ordering};

/// Trying the list costs what it saves in some ten builds, so a single `check` does without it.
const BUILDS_BEFORE_TRIAL: usize = 4;

const MATHS: &str = "-l:libm.so.6";
const CPP_LIBRARIES: [&str; 3] = ["-lstdc++", MATHS, "-l:libgcc_s.so.1"];
const LAST_WORDS: [&str; 6] = [
    "-nodefaultlibs",
    "-fno-use-linker-plugin",
    "-lgcc",
    "-Wl,--no-as-needed,--allow-shlib-undefined",
    "-l:libc.so.6",
    "-l:libc_nonshared.a",
];

#[derive(Default)]
pub struct ShortLinks {
    builds: AtomicUsize,
    /// By the compiler and its flags. It is false with musl, say, or where ld keeps needless libraries.
    gives_same_bytes: Memo<String, bool>,
}

impl ShortLinks {
    /// The job's whole command, with the short list.
    pub fn words_for(
        &self,
        command: &GccCommand,
        job: &Job,
        workshop: &Workshop,
    ) -> Option<Vec<String>> {
        let is_sanitized = command.flags.iter().any(|it| it.starts_with("-fsanitize="));
        if is_sanitized || self.builds.fetch_add(1, Ordering::Relaxed) < BUILDS_BEFORE_TRIAL {
            return None;
        }
        let is_source = |word: &&String| job.files.contains_key(*word);
        let others = Vec::from_iter(job.argv.iter().filter(|word| !is_source(word)));
        // Before a source, `-lm` would not serve it.
        let mut from_maths = job.argv.iter().skip_while(|word| *word != "-lm");
        if from_maths.any(|word| is_source(&word)) {
            return None;
        }
        let mut key = Digest::default();
        key.add(&workshop.tools.identity).add_value(&others);
        let trial = || trial_gives_same_bytes(&others, command, job, workshop);
        (self.gives_same_bytes.get(key.finish(), trial)).then(|| shortened(&job.argv, command))
    }
}

fn shortened(words: &[String], command: &GccCommand) -> Vec<String> {
    let libraries: &[&str] = match command.is_cpp {
        true => &CPP_LIBRARIES,
        false if words.iter().any(|word| word == "-lm") => &[MATHS],
        false => &[],
    };
    let kept = words.iter().map(String::as_str).filter(|it| *it != "-lm");
    let added = libraries.iter().copied().chain(LAST_WORDS);
    kept.chain(added).map(String::from).collect()
}

/// Builds an empty program both ways. `others` are the job's words, less its sources.
fn trial_gives_same_bytes(
    others: &[&String],
    command: &GccCommand,
    job: &Job,
    workshop: &Workshop,
) -> bool {
    // g++ takes it for C++.
    let name = "empty.c".to_owned();
    let files = Files::from([(name.clone(), b"int main(void) { return 0; }\n".to_vec())]);
    let mut plain = Vec::from_iter(others.iter().copied().cloned());
    plain.insert(1, name);
    let [short, plain] = [shortened(&plain, command), plain].map(|argv| {
        let trial = Job {
            argv,
            files: &files,
            ..job.clone()
        };
        let outcome = workshop.sandbox.run(&trial, b"").ok()?;
        (outcome.ending == Ending::Exited(0)).then_some(outcome.files)
    });
    short.is_some() && short == plain
}
