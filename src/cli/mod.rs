//! The command line: one file a command, and the only place that prints or exits.

mod autograde;
mod check;
mod completions;
mod context;
mod doctor;
mod explain;
mod github;
mod grade;
mod hunt;
mod import;
mod list;
mod locate;
mod log;
mod mark;
mod merge;
mod mutate;
mod new;
mod outcome;
mod pack;
mod play;
mod review;
mod show;
mod usage;
mod verify;
mod watch;

use clap::{CommandFactory, Parser, Subcommand};
use context::{Context, Format, Shared};
use outcome::{Failure, Outcome, Status};
use std::process::ExitCode;

/// Builds programs, runs them in a sandbox against a course's cases, and says what is wrong and why.
#[derive(Debug, Parser)]
#[command(
    name = "judge",
    version,
    max_term_width = 100,
    after_help = "Exit codes: 0 all is well, 1 something judged fell short, 2 wrong use, a broken course or a fault of the judge."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Shared options")]
    shared: Shared,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Judge one submission
    Check(check::Args),
    /// Search for the line at fault in a submission that fails
    Locate(locate::Args),
    /// Search for the smallest input on which a submission fails
    Hunt(hunt::Args),
    /// List the course's exercises
    List,
    /// Read an exercise's statement
    Show(show::Args),
    /// Try an exercise's oracle or reference by hand
    Play(play::Args),
    /// Check that the course is sound, and record what its references print
    Verify(verify::Args),
    /// Accept or reject pending snapshots
    Review(review::Args),
    /// Judge a class and fill its gradebook
    Grade(grade::Args),
    /// Finish a class's marks in a browser
    Mark(mark::Args),
    /// Show the evidence and the arithmetic behind one mark
    Explain(explain::Args),
    /// Join the shards of a grading
    Merge(merge::Args),
    /// Start an exercise, and a course if there is none
    New(new::Args),
    /// Bring in an exercise from another format
    Import(import::Args),
    /// Hand a course out, to students or to Gradescope
    Pack(pack::Args),
    /// Report the toolchains and the isolation that this machine has
    Doctor(doctor::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    #[command(hide = true)]
    Autograde(autograde::Args),
}

pub fn run() -> ExitCode {
    crate::sandbox::serve_if_worker();
    if let Some(code) = crate::toolchain::run_if_prebuilt_program() {
        return code;
    }
    let Cli { command, shared } =
        Cli::try_parse().unwrap_or_else(|error| usage::exit(error, Cli::command()));
    if shared.verbose {
        log::start();
    }
    let context = &Context::new(shared);
    let run = std::panic::AssertUnwindSafe(|| match command {
        Command::Check(args) => check::run(args, context),
        Command::Locate(args) => locate::run(args, context),
        Command::Hunt(args) => hunt::run(args, context),
        Command::List => list::run(context),
        Command::Show(args) => show::run(args, context),
        Command::Play(args) => play::run(args, context),
        Command::Verify(args) => verify::run(args, context),
        Command::Review(args) => review::run(args, context),
        Command::Grade(args) => grade::run(args, context),
        Command::Mark(args) => mark::run(args, context),
        Command::Explain(args) => explain::run(args, context),
        Command::Merge(args) => merge::run(args, context),
        Command::New(args) => new::run(args, context),
        Command::Import(args) => import::run(args, context),
        Command::Pack(args) => pack::run(args, context),
        Command::Doctor(args) => doctor::run(args, context),
        Command::Completions(args) => completions::run(args, Cli::command(), context),
        Command::Autograde(args) => autograde::run(args, context),
    });
    // Even a bug in the judge must exit as a fault of the judge.
    let outcome = std::panic::catch_unwind(run).unwrap_or(Ok(Status::Fault));
    let status = outcome
        .and_then(|status| context.output_error().map_or(Ok(status), Err))
        .unwrap_or_else(|failure| {
            context.complain(&failure);
            Status::Fault
        });
    ExitCode::from(status as u8)
}

#[test]
fn all_help_is_translated() {
    usage::assert_is_translated(Cli::command(), "it");
}
