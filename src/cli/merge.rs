//! `judge merge`

use super::grade::{Written, check_format, engine_for_class};
use super::{Context, Failure, Outcome};
use crate::course::Course;
use crate::grading::{GradedClass, GradingFolder, Runner, Shards};
use crate::model::msg;
use crate::oracle;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The `--out` folder of each `judge grade --shard`
    #[arg(required = true, value_name = "SHARD_DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the grades, the report and the feedback
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    check_format(context)?;
    let shards = Shards::check(&args.shards)?;
    let inputs = Vec::from_iter(args.shards.iter().map(PathBuf::as_path));
    let folder = GradingFolder::open(&args.out, &inputs, None)?;
    let effort = msg!("grade-merged", count = args.shards.len());
    let graded = folder.read_decisions(folder.merge(&shards)?)?;
    if folder.has_reruns(&graded)?
        && let Err(cause) = rerun(&folder, &graded, &args, context)
        && folder.needs_reruns(&graded)?
    {
        context.note(context.locale.say(&msg!("merge-not-run", cause = cause)));
    }
    let written = Written::new(&folder, &graded, context)?;
    written.tell_summary(&effort, &args.out, context);
    written.conclude(&args.out, context)
}

/// A mended copy, say, is in no shard. Without the course, its mark is held.
fn rerun(
    folder: &GradingFolder,
    graded: &GradedClass,
    args: &Args,
    context: &Context,
) -> Result<(), Failure> {
    let known = graded.course_folder().filter(|root| root.is_dir());
    let course = &Course::find(context.shared.course.as_deref().or(known), oracle::check)?;
    let hidden = graded
        .inputs()
        .iter()
        .chain(&args.shards)
        .chain([&args.out]);
    let engine = &engine_for_class(
        context,
        course,
        hidden.filter(|path| path.exists()).cloned().collect(),
    )?;
    Ok(folder.rerun(
        graded,
        Runner {
            course,
            engine,
            reuse: true,
        },
    )?)
}
