//! `judge mark`

use super::{Context, Failure, Format, Outcome, Status};
use crate::desk::{Desk, Runner, Server, Settings};
use crate::grading::Marking;
use crate::i18n::Locale;
use crate::model::msg;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder that `judge grade` or `judge merge` wrote
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The port on this machine to listen on [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Who is marking; their decisions go into DIR/marking/NAME.jsonl [default: your login name]
    #[arg(long, value_name = "NAME")]
    marker: Option<String>,
    /// Hide the students' names and ids
    #[arg(long)]
    anonymous: bool,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    if context.format != Format::Text {
        return Err("the desk is a page in a browser, and has no other --format".into());
    }
    let (shared, marker) = (context.shared.clone(), args.marker.unwrap_or_else(login));
    let desk = Desk::open(Settings {
        folder: args.out,
        marker: marker.clone(),
        is_anonymous: args.anonymous,
        locale: Locale::new(context.shared.locale.as_deref()),
        start_runner: Box::new(move |marking| {
            start_runner(marking, Context::new(shared.clone())).map_err(|error| error.to_string())
        }),
    })?;
    let server = Server::bind(desk, args.port)?;
    for line in [
        msg!("desk-address", address = server.address()),
        msg!("desk-running", marker = marker),
    ] {
        context.print(context.locale.say(&line) + "\n");
    }
    if !args.no_open && open::that_detached(server.opening_address()).is_err() {
        context.note(context.locale.say(&msg!("desk-no-browser")));
    }
    server.run()?;
    Ok(Status::Fine)
}

/// As a name for a file.
fn login() -> String {
    let mut variables = ["USER", "USERNAME", "LOGNAME"].into_iter();
    let login = variables.find_map(|name| std::env::var(name).ok());
    let words = crate::names::words(&login.unwrap_or_default());
    match words.is_empty() {
        true => "marker".into(),
        false => words.join("-"),
    }
}

/// With the course of `--course`, or else the one that the class was graded with.
fn start_runner(marking: &Marking, mut context: Context) -> Result<Runner, Failure> {
    let graded_with = marking.course_folder().map(PathBuf::from);
    context.shared.course = context.shared.course.take().or(graded_with);
    let course = context.course()?;
    let engine = super::grade::engine_for_class(&context, &course, marking.hidden_paths())?;
    Ok(Runner { course, engine })
}
