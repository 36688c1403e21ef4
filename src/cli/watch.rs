//! `judge check --watch`

use super::{Context, Format, Outcome};
use crate::model::{Files, msg};
use crate::submission::{Submission, base_name};
use notify::{RecursiveMode, Watcher};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor saves in several steps.
const SETTLE: Duration = Duration::from_millis(80);
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub fn run(paths: &[PathBuf], context: &Context, check: impl Fn(Submission) -> Outcome) -> Outcome {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // The judge's own reading is an event too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    })?;
    let mut judged = context.submission(paths)?;
    let here = [PathBuf::from(".")];
    for path in if paths.is_empty() { &here } else { paths } {
        // Many editors replace a file to save it, so it is its folder that is watched.
        match std::path::absolute(path)?
            .parent()
            .filter(|_| !path.is_dir())
        {
            Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
            None => watcher.watch(Path::new(path), RecursiveMode::Recursive)?,
        }
    }
    loop {
        if context.format == Format::Text && std::io::stdout().is_terminal() {
            context.print(CLEAR_SCREEN);
        }
        check(judged.clone())?;
        context.note(format!("\n{}", context.locale.say(&msg!("watching"))));
        let before = code(&judged);
        while code(&judged) == before {
            changes.recv()?;
            for _ in (0..25).take_while(|_| changes.recv_timeout(SETTLE).is_ok()) {}
            judged = context.submission(paths).unwrap_or(judged);
        }
    }
}

/// Leaves out what changes all the time: editors' swap files, and the judge's own output sent to a file.
fn code(submission: &Submission) -> Files {
    let is_noise = |path: &str| {
        base_name(path).starts_with(['.', '#'])
            || ["~", ".log", ".out", ".json", ".xml", ".txt"]
                .iter()
                .any(|ending| path.ends_with(ending))
    };
    let mut files = submission.files.clone();
    files.retain(|path, _| !is_noise(path));
    files
}
