//! The verdict of a run that met a limit or crashed. Where several apply, the order here decides.

use super::run::Run;
use crate::model::{Judgement, Recipe, Verdict, msg};
use crate::sandbox::{Ending, signal_name};
use crate::text::{self, size};
use std::time::Duration;

fn seconds(time: Duration) -> String {
    format!("{} s", text::points(time.as_secs_f64()))
}

/// Nothing if the program just exited, with whatever code. `is_flood` says that it was still
/// printing the same thing to a terminal when its time ran out.
pub fn limit_or_crash(run: &Run, recipe: &Recipe, is_flood: bool) -> Option<Judgement> {
    use Verdict::{MemoryLimit, OutputLimit, RuntimeError, Stalled, TimeLimit};
    let (limits, ending) = (&run.limits, run.outcome.ending);
    let has_failed = matches!(ending, Ending::Exited(1..) | Ending::Signalled(_));
    let out_of_memory = || {
        (
            MemoryLimit,
            msg!("memory-limit", limit = size(limits.memory)),
        )
    };
    let (verdict, message) = match ending {
        _ if run.stalled => (Stalled, msg!("stalled")),
        Ending::MemoryLimit => out_of_memory(),
        Ending::StdoutLimit => (
            OutputLimit,
            msg!("stdout-limit", limit = size(limits.output)),
        ),
        Ending::StderrLimit => (
            OutputLimit,
            msg!("stderr-limit", limit = size(limits.output)),
        ),
        Ending::DiskLimit => (OutputLimit, msg!("disk-limit", limit = size(limits.disk))),
        Ending::ProcessLimit => (
            RuntimeError,
            msg!("process-limit", limit = limits.processes),
        ),
        _ if has_failed && run.complains_of(&recipe.out_of_memory) => out_of_memory(),
        _ if is_flood => (OutputLimit, msg!("stdout-flood")),
        _ if run.is_over_cpu() => (TimeLimit, msg!("cpu-limit", limit = seconds(limits.cpu))),
        Ending::WallLimit if run.dialogue.has_unread_replies => (
            TimeLimit,
            msg!("dialogue-limit", limit = seconds(limits.wall)),
        ),
        Ending::WallLimit => (TimeLimit, msg!("wall-limit", limit = seconds(limits.wall))),
        _ if has_failed && run.complains_of(&recipe.out_of_stack) => (
            RuntimeError,
            msg!("stack-overflow", limit = size(limits.stack)),
        ),
        Ending::Signalled(signal) => (
            RuntimeError,
            msg!("signalled", signal = signal_name(signal)),
        ),
        Ending::Exited(_) => return None,
        Ending::CpuLimit | Ending::Stopped => {
            return Some(Judgement::fault(
                "the program was stopped for no known reason",
            ));
        }
    };
    Some(Judgement::failed(verdict, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(run: &Run, is_flood: bool) -> Option<String> {
        let recipe = Recipe {
            out_of_memory: vec!["no heap".into()],
            out_of_stack: vec!["no stack".into()],
            ..Recipe::default()
        };
        let judgement = limit_or_crash(run, &recipe, is_flood)?;
        Some(format!("{} {}", judgement.verdict, judgement.message?.id))
    }

    #[test]
    fn memory_comes_before_time_and_time_before_a_crash() {
        for (ending, cpu_ms, stderr, expected) in [
            (Ending::Exited(0), 1, "no heap, no stack", None),
            (Ending::Exited(3), 1, "", None),
            (Ending::Exited(0), 1_001, "", Some("time-limit cpu-limit")),
            (
                Ending::MemoryLimit,
                1_400,
                "",
                Some("memory-limit memory-limit"),
            ),
            (
                Ending::StdoutLimit,
                1_400,
                "no heap",
                Some("output-limit stdout-limit"),
            ),
            (
                Ending::Exited(1),
                1_400,
                "no heap",
                Some("memory-limit memory-limit"),
            ),
            (
                Ending::Exited(1),
                1_400,
                "no stack",
                Some("time-limit cpu-limit"),
            ),
            (
                Ending::Exited(1),
                1,
                "no stack",
                Some("runtime-error stack-overflow"),
            ),
            (
                Ending::WallLimit,
                1,
                "no heap",
                Some("time-limit wall-limit"),
            ),
            (Ending::WallLimit, 1_400, "", Some("time-limit cpu-limit")),
            (Ending::KILLED, 1, "", Some("runtime-error signalled")),
            (Ending::Stopped, 1, "", Some("judge-error judge-fault")),
        ] {
            let mut run = Run::made_up(ending, cpu_ms, cpu_ms);
            run.outcome.stderr = stderr.into();
            assert_eq!(
                said(&run, false).as_deref(),
                expected,
                "{ending:?} {stderr}"
            );
        }
    }

    #[test]
    fn a_stall_comes_first_and_a_flood_before_time() {
        let mut run = Run::made_up(Ending::CpuLimit, 1_500, 1_500);
        assert_eq!(said(&run, true).unwrap(), "output-limit stdout-flood");
        run.stalled = true;
        assert_eq!(said(&run, true).unwrap(), "stalled stalled");
    }
}
