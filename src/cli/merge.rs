//! `judge merge`

use super::grade::{check_format, conclude};
use super::{Context, Outcome};
use crate::grading::{GradingFolder, Shards};
use crate::model::msg;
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
    conclude(&folder, &args.out, folder.merge(&shards)?, &effort, context)
}
