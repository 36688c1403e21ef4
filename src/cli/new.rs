//! `judge new`

use super::{Context, Outcome, verify};
use crate::exchange::Destination;
use crate::exchange::starter::Starter;
use crate::text::escape;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Letters, digits, `.`, `_` and `-`
    name: String,
    /// The reference solution: a file, or a folder, which may hold its unit tests
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    /// Add a small oracle to edit
    #[arg(long)]
    interactive: bool,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let as_json = context.wants_json()?;
    let destination = Destination::find(context.shared.course.as_deref())?;
    let engine = context.engine_at(context.shared.isolation, destination.to_hide())?;
    let starter = Starter {
        name: &args.name,
        from: args.from.as_deref(),
        interactive: args.interactive,
        engine: &engine,
        locale: &context.locale,
    };
    let notes = starter.create(&destination)?;
    drop(engine);
    let mut words = format!(
        "Created cases/{0} and reference/{0} in {1}\n",
        args.name,
        escape(destination.root.display().to_string())
    );
    words.extend(notes.iter().map(|note| format!("note: {}\n", escape(note))));
    if as_json {
        context.note(words)
    } else {
        context.print(words + "\n")
    }
    let mut shared = context.shared.clone();
    shared.course = Some(destination.root);
    let within = Context::new(shared);
    let status = verify::run(verify::Args::of_exercise(args.name), &within)?;
    within.output_error().map_or(Ok(status), Err)
}
