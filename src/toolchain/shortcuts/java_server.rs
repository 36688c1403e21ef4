//! One `CompilerServer.java`, in the sandbox. That file describes the messages.

use super::workshop::Workshop;
use crate::model::{Files, Limits, Usage};
use crate::sandbox::{Collect, Ending, Event, Job, Outcome, Running, Watch};
use std::path::Path;
use std::time::Duration;

const SOURCE_NAME: &str = "CompilerServer.java";

/// A server that gets no work for this long is ended.
const LONGEST_IDLE: Duration = Duration::from_secs(30 * 60);

pub struct JavaServer(Running);

impl JavaServer {
    /// With the environment, the view of the files and the limits of a job of javac.
    pub fn start(java: &Path, options: &[&str], javac: &Job, workshop: &Workshop) -> Option<Self> {
        // Not in the working folder: Java loads classes from beside a source that it runs.
        let source = include_bytes!("CompilerServer.java").to_vec();
        let files = Files::from([(SOURCE_NAME.to_owned(), source)]);
        let folder = workshop.cache.copy_of(files).ok()?;
        let seen = workshop.sandbox.program_folder(&folder.path);
        let source = seen.join(SOURCE_NAME);
        let last = ["-cp", seen.to_str()?, source.to_str()?];
        let argv = [&[java.to_str()?], options, &last].concat();
        let job = Job {
            executable: java.to_owned(),
            argv: argv.into_iter().map(String::from).collect(),
            program_folder: Some(&folder.path),
            files: &Files::new(),
            collect: Collect::Nothing,
            ..javac.clone()
        };
        tracing::debug!(command = ?job.argv, "starts a Java compiler that stays running");
        workshop.sandbox.start(&job).ok().map(Self)
    }

    /// After `None` the server is of no more use.
    pub fn build(&mut self, arguments: &[String], javac: &Job) -> Option<Outcome> {
        // Others wait meanwhile, and a build that comes near its limits is for javac to decide.
        let limits = Limits {
            cpu: javac.limits.cpu / 3,
            wall: javac.limits.wall / 3,
            ..javac.limits
        };
        self.0.renew_time(&limits).ok()?;
        let files = (javac.files.iter()).flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        self.0
            .send(&encode(arguments.iter().map(String::as_bytes))?);
        self.0.send(&encode(files)?);
        let outcome = loop {
            if self.0.next(Watch::Output).ok()? == Event::Ended || !self.0.stderr().is_empty() {
                return None;
            }
            if let Some(reply) = decode(self.0.stdout()) {
                break outcome(&reply)?;
            }
        };
        self.0.forget_stdout();
        let idle = Limits {
            wall: LONGEST_IDLE,
            ..javac.limits
        };
        self.0.renew_time(&idle).ok()?;
        Some(outcome)
    }
}

fn outcome(reply: &[&[u8]]) -> Option<Outcome> {
    let [[code], said, files @ ..] = reply else {
        return None;
    };
    let file = |pair: &[&[u8]]| Some((String::from_utf8(pair[0].into()).ok()?, pair[1].into()));
    Some(Outcome {
        ending: Ending::Exited(i32::from(*code)),
        usage: Usage::default(),
        stdout: Vec::new(),
        stderr: said.to_vec(),
        files: files.chunks_exact(2).map(file).collect::<Option<_>>()?,
        irregular: Vec::new(),
    })
}

fn encode<'a>(parts: impl Iterator<Item = &'a [u8]> + Clone) -> Option<Vec<u8>> {
    let number = |count: usize| i32::try_from(count).ok().map(i32::to_be_bytes);
    let mut bytes = number(parts.clone().count())?.to_vec();
    for part in parts {
        bytes.extend(number(part.len())?);
        bytes.extend(part);
    }
    Some(bytes)
}

/// Nothing until the whole list has come.
fn decode(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let number = |bytes: &mut &[u8]| {
        let word = bytes.split_off(..4)?.try_into().ok()?;
        usize::try_from(u32::from_be_bytes(word)).ok()
    };
    let count = number(&mut bytes)?;
    let part = |_| {
        let length = number(&mut bytes)?;
        bytes.split_off(..length)
    };
    (0..count).map(part).collect()
}
