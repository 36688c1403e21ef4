//! Builds by a Java compiler that stays running: most of javac's time goes to starting.

use super::java_server::JavaServer;
use super::workshop::Workshop;
use crate::digest::Digest;
use crate::memo::Memo;
use crate::sandbox::{Collect, Job, Outcome};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, thread};

/// Those that the bundled recipe gives to javac's virtual machine.
const MACHINE_OPTIONS: [&str; 4] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xmx1g",
];

/// The beginnings of the options, without a value after them, that only change what javac says or writes.
const HARMLESS_OPTIONS: [&str; 7] = [
    "-g",
    "-nowarn",
    "-proc:none",
    "-Werror",
    "-Xlint",
    "-XDshould-stop.",
    "-XDstringConcat=",
];

/// A build is a small part of judging, and each server costs a slow start and its memory.
const CORES_A_SERVER: usize = 4;

/// After so many servers in a row that did no build, no more are started.
const MOST_FAILED_STARTS: usize = 3;

/// By all that a server is started with.
#[derive(Default)]
pub struct JavaCompilers(Memo<String, Arc<Pool>>);

struct Pool {
    servers: Vec<Mutex<Option<JavaServer>>>,
    turn: AtomicUsize,
    failed_starts: AtomicUsize,
}

impl JavaCompilers {
    pub fn build(&self, job: &Job, workshop: &Workshop) -> Option<Outcome> {
        let java = java_beside(&job.executable)?;
        let arguments = arguments(&job.argv[1..]).filter(|_| has_plain_inputs(job))?;
        let mut job = job.clone();
        // These are for the program, and differ from one build to the next.
        job.env.retain(|(name, _)| !name.starts_with("JUDGE_"));
        if !job.env.iter().all(is_harmless_variable) {
            return None;
        }
        let mut key = Digest::default();
        key.add(&workshop.tools.identity)
            .add(format!("{:?}", (workshop.sandbox.level(), job.toolchain)))
            .add_value(&job.env);
        let pool = self.0.get(key.finish(), || Arc::new(Pool::new()));
        let start = || JavaServer::start(&java, &MACHINE_OPTIONS, &job, workshop);
        let outcome = pool.with_server(start, |server| server.build(&arguments, &job));
        match outcome {
            Some(_) => tracing::debug!("built by the running Java compiler"),
            None => tracing::debug!("the running Java compiler gave no answer, so javac is run"),
        }
        outcome
    }
}

impl Pool {
    fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let count = cores.div_ceil(CORES_A_SERVER);
        Self {
            servers: (0..count).map(|_| Mutex::default()).collect(),
            turn: AtomicUsize::new(0),
            failed_starts: AtomicUsize::new(0),
        }
    }

    /// A server whose build gives nothing is ended, and the next build starts another.
    fn with_server(
        &self,
        start: impl FnOnce() -> Option<JavaServer>,
        build: impl FnOnce(&mut JavaServer) -> Option<Outcome>,
    ) -> Option<Outcome> {
        let free = self.servers.iter().find_map(|place| place.try_lock().ok());
        let mut place = free.unwrap_or_else(|| {
            let next = &self.servers[self.turn.fetch_add(1, Relaxed) % self.servers.len()];
            next.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let mut server = place.take().or_else(|| {
            let may_work = self.failed_starts.fetch_add(1, Relaxed) < MOST_FAILED_STARTS;
            may_work.then(start)?
        })?;
        let outcome = build(&mut server)?;
        self.failed_starts.store(0, Relaxed);
        *place = Some(server);
        Some(outcome)
    }
}

/// Nothing unless this is the javac of a JDK, and not a script that stands for one.
fn java_beside(javac: &Path) -> Option<PathBuf> {
    let home = javac.parent()?.parent()?;
    let is_real = javac.ends_with("bin/javac") && home.join("lib/modules").is_file();
    is_real.then(|| javac.with_file_name("java"))
}

/// Without the options for the virtual machine. Nothing if one of them is not known here.
fn arguments(given: &[String]) -> Option<Vec<String>> {
    let (for_machine, arguments): (Vec<_>, Vec<_>) =
        (given.iter().cloned()).partition(|word| word.starts_with("-J"));
    let mut words = arguments.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let is_known = match word {
            "-d" => words.next()? == ".",
            "-cp" | "-classpath" | "--class-path" => is_plain_class_path(words.next()?),
            "-encoding" | "-Xmaxerrs" => !words.next()?.starts_with('@'),
            _ if word.starts_with('-') => HARMLESS_OPTIONS.iter().any(|it| word.starts_with(it)),
            _ => word.ends_with(".java") && !word.starts_with('@'),
        };
        is_known.then_some(())?;
    }
    let is_bundled = for_machine.iter().map(|it| &it[2..]).eq(MACHINE_OPTIONS);
    (is_bundled && arguments.iter().any(|word| word == "-proc:none")).then_some(arguments)
}

/// It names no file of the student's, and has no pattern, which only the javac command expands.
fn is_plain_class_path(list: &str) -> bool {
    !list.contains('*')
        && env::split_paths(list).all(|entry| entry.is_absolute() || entry == Path::new("."))
}

fn is_harmless_variable((name, value): &(String, String)) -> bool {
    name == "PATH" || (name == "CLASSPATH" && is_plain_class_path(value))
}

/// Even with `-proc:none`, javac runs a compiled plug-in that a file under `META-INF` announces.
fn has_plain_inputs(job: &Job) -> bool {
    let is_plain = |name: &String| {
        let name = name.to_lowercase();
        !name.ends_with(".class") && !name.contains("meta-inf") && !name.ends_with('/')
    };
    job.files.keys().all(is_plain) && job.collect == Collect::Under(String::new())
}
