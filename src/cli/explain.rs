//! `judge explain`

use super::{Context, Outcome, Status};
use crate::grading::GradingFolder;
use crate::report::class::{json_of, text};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// An id, or words of a name
    student: String,
    /// The folder that `judge grade` or `judge merge` wrote
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    let wants_json = context.wants_json()?;
    let (scheme, mark) = GradingFolder::open_to_read(&args.out)?.find_mark(&args.student)?;
    context.print(match wants_json {
        true => json_of(&mark, &context.locale),
        false => text::explanation(&scheme, &mark, context.text_options()),
    });
    Ok(Status::Fine)
}
