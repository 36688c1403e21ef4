//! `judge review`

use super::{Context, Outcome, Status};
use crate::model::{Evidence, Title};
use crate::report::{self, BOLD, json};
use crate::verify::review::{self, Item};
use crate::{os, text};
use serde_json::json;
use std::io::{self, IsTerminal, Read};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// [default: all]
    #[arg(value_name = "EXERCISE")]
    exercises: Vec<String>,
    /// Only this case's snapshots; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Accept them all, and remove orphaned ones, without asking
    #[arg(long, conflicts_with = "reject")]
    accept: bool,
    /// Reject them all, without asking
    #[arg(long)]
    reject: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Decision {
    Accepted,
    Rejected,
    Skipped,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let (course, wants_json) = (context.course()?, context.wants_json()?);
    if course.bundled {
        return Err("there is no course here, and the bundled one is never changed; go to yours, or name it with `--course`".into());
    }
    let exercises = course.exercises_to_record(&args.exercises)?;
    let known: Vec<&String> = exercises
        .iter()
        .flat_map(|exercise| &exercise.cases)
        .map(|case| &case.name)
        .collect();
    if let Some(name) = args.cases.iter().find(|name| !known.contains(name)) {
        return Err(text::clip(crate::course::unknown("case", name, &known), 600).into());
    }
    let mut items = Vec::new();
    for exercise in &exercises {
        items.extend(review::waiting(exercise, &course.root)?);
    }
    if args.exercises.is_empty() {
        items.extend(review::left_behind(&course)?);
    }
    items.retain(|item| {
        args.cases.is_empty()
            || item
                .case
                .is_some_and(|case| args.cases.contains(&case.name))
    });
    let mut standing = [
        (args.accept, Decision::Accepted),
        (args.reject, Decision::Rejected),
        (wants_json, Decision::Skipped),
    ]
    .into_iter()
    .find_map(|(holds, decision)| holds.then_some(decision));
    // Text that happens to be on a script's stdin must not be taken for keys.
    let can_ask = io::stdin().is_terminal();
    if !can_ask && standing.is_none() && !items.is_empty() {
        context.note(
            "There is no terminal to ask, so these are only shown: use `--accept` or `--reject`.",
        );
    }
    let mut decisions = Vec::new();
    for (at, item) in items.iter().enumerate() {
        let decision = match standing {
            Some(decision) => decision,
            None => {
                show(item, at, items.len(), context)?;
                if can_ask {
                    ask(item, &mut standing, context)?
                } else {
                    Decision::Skipped
                }
            }
        };
        match decision {
            Decision::Accepted => item.accept()?,
            Decision::Rejected => item.reject()?,
            Decision::Skipped => {}
        }
        if !wants_json {
            context.print(format!(
                "{} {}\n",
                format!("{decision:?}").to_lowercase(),
                text::escape(&item.change.path)
            ));
        }
        decisions.push(decision);
    }
    let count = |wanted| {
        decisions
            .iter()
            .filter(|&&decision| decision == wanted)
            .count()
    };
    context.print(if wants_json {
        let entry = |(item, decision): (&Item<'_>, &Decision)| {
            let mut entry = report::verify::snapshot_json(&item.change);
            entry["decision"] = json!(decision);
            entry
        };
        let snapshots: Vec<_> = items.iter().zip(&decisions).map(entry).collect();
        json::document(json!({ "course": json::course(&course), "snapshots": snapshots }))
    } else if items.is_empty() {
        "No snapshot waits for review. `judge verify` records them.\n".to_owned()
    } else {
        format!(
            "{} accepted, {} rejected, {} still waiting.\n",
            count(Decision::Accepted),
            count(Decision::Rejected),
            count(Decision::Skipped)
        )
    });
    Ok(if count(Decision::Skipped) > 0 {
        Status::FellShort
    } else {
        Status::Fine
    })
}

fn show(item: &Item<'_>, at: usize, total: usize, context: &Context) -> io::Result<()> {
    let mut page = context.text_options().page();
    page.line(0, page.paint(BOLD, format!("\n{} of {total}", at + 1)));
    if let Some(input) = item.case.map(|case| case.input()).transpose()? {
        let files = input
            .files
            .iter()
            .map(|(name, bytes)| (Title::File(name.clone()), bytes.clone()));
        let call = input.call.as_ref().map(|call| call.text());
        let given = [
            (Title::Call, call.unwrap_or_default().into_bytes()),
            (Title::Arguments, input.args.join(" ").into_bytes()),
            (Title::Input, input.stdin.clone()),
        ];
        for (title, bytes) in given
            .into_iter()
            .chain(files)
            .filter(|(_, bytes)| !bytes.is_empty())
        {
            page.evidence(
                2,
                &Evidence::Text {
                    title,
                    text: text::excerpt(bytes),
                },
            );
        }
    }
    page.snapshot(0, &item.change);
    context.print(page.text);
    Ok(())
}

/// A capital, or quitting, decides the rest too.
fn ask(
    item: &Item<'_>,
    standing: &mut Option<Decision>,
    context: &Context,
) -> io::Result<Decision> {
    let mut page = context.text_options().page();
    let verbs = if item.case.is_some() {
        "a accept, r reject"
    } else {
        "a remove it, r keep it"
    };
    page.prose(
        0,
        0,
        format!("{verbs}, s skip, q quit (A, R: all the rest)"),
    );
    context.print(page.text);
    loop {
        let key =
            os::with_raw_keyboard(|| plain_key(io::stdin().lock().bytes().map_while(Result::ok)))?;
        let decision = match key.map(|key| key.to_ascii_lowercase()) {
            Some(b'a' | b'y') => Decision::Accepted,
            Some(b'r' | b'n') => Decision::Rejected,
            Some(b's') => Decision::Skipped,
            Some(b'q' | 3 | 4) | None => *standing.insert(Decision::Skipped),
            Some(_) => continue,
        };
        if matches!(key, Some(b'A' | b'R')) {
            *standing = Some(decision);
        }
        return Ok(decision);
    }
}

/// Passes over arrows and the like: Up comes as `ESC [ A`, and `A` would accept everything.
fn plain_key(mut bytes: impl Iterator<Item = u8>) -> Option<u8> {
    const ESCAPE: u8 = 0x1b;
    loop {
        let byte = bytes.next()?;
        if byte != ESCAPE {
            return Some(byte);
        }
        if let b'[' | b'O' = bytes.find(|&byte| byte != ESCAPE)? {
            bytes.find(|&byte| byte.is_ascii_alphabetic() || byte == b'~')?;
        }
    }
}
