//! `judge merge`

use super::grade::{check_format, conclude};
use super::{Context, Outcome};
use crate::grading::Store;
use crate::grading::shard::{self, Shards};
use crate::model::msg;
use crate::report::class::{check_place, list_earlier_files};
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
    check_place(
        &args.out,
        &Vec::from_iter(args.shards.iter().map(PathBuf::as_path)),
    )?;
    let store = Store::claim(&args.out)?;
    list_earlier_files(&args.out, &store)?;
    shard::begin(&store, None)?;
    let class = shards.merge_into(&store)?;
    let effort = msg!("grade-merged", count = args.shards.len());
    conclude(&args.out, &store, class, &effort, context)
}
