//! `judge import`

use super::{Context, Outcome, Status};
use crate::exchange::Destination;
use crate::exchange::import::{self, Imported, Importer};
use crate::report::{BOLD, NOTICE, json};
use crate::text::escape;
use serde_json::json;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A problem package, a VPL .cases file, GitHub Classroom's tests, a project with unit tests, or a folder of inputs and outputs
    path: PathBuf,
    /// The exercise's name; with --recursive, a prefix of each [default: that of the path]
    #[arg(long)]
    name: Option<String>,
    /// Import every exercise under the path
    #[arg(long, short)]
    recursive: bool,
    /// Run no program: neither a package's submissions, to file them, nor unit tests, to list them
    #[arg(long)]
    no_run: bool,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let as_json = context.wants_json()?;
    let destination = Destination::find(context.shared.course.as_deref())?;
    let mut found = import::find(&args.path, args.recursive, &destination)?;
    if let Some(name) = &args.name {
        found.rename(name);
    }
    let runs = !args.no_run && found.may_have_programs();
    let hidden = [destination.to_hide(), vec![args.path.clone()]].concat();
    let engine = runs
        .then(|| context.engine_at(context.shared.isolation, hidden))
        .transpose()?;
    let importer = Importer {
        destination: &destination,
        engine: engine.as_ref(),
    };
    let (mut imported, mut failed) = (Vec::new(), Vec::new());
    for source in &found.sources {
        let from = found.shown(source).display().to_string();
        let progress = context.progress(0).with_message(escape(&from));
        let results = importer.import(source, &|| progress.inc(1));
        drop(progress);
        for result in results {
            match result {
                Ok(exercise) => {
                    if !as_json {
                        context.print(describe(&exercise, &from, context));
                    }
                    imported.push(json!({
                        "name": exercise.name,
                        "source": from,
                        "cases": exercise.cases,
                        "hidden": exercise.hidden,
                        "samples": exercise.samples,
                        "notes": exercise.notes,
                    }));
                }
                Err(error) => {
                    context.complain(&format!("cannot import {from}: {error}").into());
                    failed.push(json!({ "source": from, "message": error.to_string() }));
                }
            }
        }
    }
    let root = destination.root.display().to_string();
    if as_json {
        context.print(json::document(
            json!({ "course": root, "exercises": imported, "failed": failed }),
        ));
    } else if !imported.is_empty() {
        context.print(format!(
            "\nImported {} of {} into {}. Next: `judge verify`.\n",
            imported.len(),
            imported.len() + failed.len(),
            escape(root)
        ));
    }
    Ok(if failed.is_empty() {
        Status::Fine
    } else {
        Status::Fault
    })
}

fn describe(exercise: &Imported, from: &str, context: &Context) -> String {
    let mut page = context.text_options().page();
    let Imported {
        name,
        cases,
        hidden,
        samples,
        notes,
    } = exercise;
    page.prose(
        0,
        2,
        format!(
            "{} {}, from {}: cases {cases}, hidden {hidden}, samples {samples}",
            page.mark(true),
            page.paint(BOLD, name),
            escape(from)
        ),
    );
    for note in notes {
        page.prose(
            2,
            2,
            format!("{} {}", page.paint(NOTICE, "note:"), escape(note)),
        );
    }
    page.text
}
