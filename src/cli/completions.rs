//! `judge completions`

use super::{Cli, Context, Outcome, Status};
use clap::CommandFactory;

#[derive(Debug, clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, context: &Context) -> Outcome {
    // The generators offer hidden commands too.
    let whole = Cli::command();
    let mut offered = clap::Command::new("judge")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments())
        .subcommands(
            whole
                .get_subcommands()
                .filter(|command| !command.is_hide_set()),
        );
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut offered, "judge", &mut script);
    context.print(String::from_utf8_lossy(&script));
    Ok(Status::Fine)
}
