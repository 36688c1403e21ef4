//! `judge completions`

use super::{Context, Outcome, Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

pub fn run(args: Args, whole: clap::Command, context: &Context) -> Outcome {
    // The generators offer hidden commands too.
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
