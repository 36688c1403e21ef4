//! When a failed run may be the machine's doing, and is tried again.

use super::fault::Fault;
use super::options::Purpose;
use super::run::Run;
use crate::model::ExpectedExit;
use crate::oracle::Ruling;
use crate::sandbox::Ending;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// One program on one input.
pub trait Runner {
    fn run(&self) -> Result<Run, Fault>;
    /// With the machine to itself.
    fn run_alone(&self) -> Result<Run, Fault>;
    /// Tries the program's toolchain now.
    fn check_toolchain(&self) -> Result<(), Fault>;
    fn expected_exit(&self) -> ExpectedExit;
}

/// What one submission's earlier runs have shown.
pub struct RetryPolicy {
    purpose: Purpose,
    has_crashed: AtomicBool,
    /// Whether its first run that slept to the wall limit did so again.
    sleeps: OnceLock<bool>,
}

impl RetryPolicy {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            has_crashed: AtomicBool::new(false),
            sleeps: OnceLock::new(),
        }
    }

    pub fn run_with_retry(&self, runner: &impl Runner) -> Result<Run, Fault> {
        let mut run = runner.run();
        // The toolchain may have been broken for a moment. One that stays so fails its own check.
        if self.purpose == Purpose::Marks
            && run
                .as_ref()
                .is_ok_and(|run| crashed(run, runner.expected_exit()))
            && !self.has_crashed.swap(true, Relaxed)
        {
            tracing::debug!("its first crash, so the toolchain is tried, and then the case again");
            runner.check_toolchain()?;
            run = runner.run();
        }
        // Others do not disturb a sleeper, so it is not given the machine, and only one more try.
        if run.as_ref().is_ok_and(slept) {
            let sleeps = self.sleeps.get_or_init(|| {
                tracing::debug!("it slept until the wall limit, and is tried once more");
                run = runner.run();
                run.as_ref().is_ok_and(slept)
            });
            if *sleeps {
                return run;
            }
        }
        match run {
            Ok(run) if !is_doubtful(&run) => Ok(run),
            doubtful => {
                drop(doubtful);
                tracing::debug!("a busy machine may have caused that, so it runs again by itself");
                runner.run_alone()
            }
        }
    }
}

fn crashed(run: &Run, expected: ExpectedExit) -> bool {
    match run.outcome.ending {
        Ending::Exited(code) => code != 0 && expected == ExpectedExit::Code(0),
        ending => matches!(ending, Ending::Signalled(_)),
    }
}

/// Whether its wall time ran out although it wanted little of the CPU, and got that at once.
fn slept(run: &Run) -> bool {
    let (usage, limits) = (&run.outcome.usage, &run.limits);
    run.outcome.ending == Ending::WallLimit
        && usage.cpu < limits.cpu.min(limits.wall) / 2
        && usage.wall < 2 * limits.wall
}

/// Whether it failed on time narrowly or by the wall clock alone, or was killed from outside,
/// as a machine that is short of memory does.
fn is_doubtful(run: &Run) -> bool {
    let is_settled = matches!(run.ruling, Some(Ruling::During(_))) || run.stalled;
    match run.outcome.ending {
        _ if is_settled => false,
        Ending::WallLimit | Ending::KILLED => true,
        Ending::Exited(_) | Ending::Signalled(_) => run.is_over_cpu(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    /// Gives these runs in turn, and notes what it was asked.
    struct Scripted {
        runs: RefCell<Vec<Result<Run, Fault>>>,
        toolchain_works: bool,
        calls: RefCell<Vec<&'static str>>,
    }

    impl Scripted {
        fn new(runs: impl IntoIterator<Item = Result<Run, Fault>>) -> Self {
            Self {
                runs: RefCell::new(runs.into_iter().collect()),
                toolchain_works: true,
                calls: RefCell::default(),
            }
        }

        fn next(&self, call: &'static str) -> Result<Run, Fault> {
            self.calls.borrow_mut().push(call);
            self.runs.borrow_mut().remove(0)
        }

        /// The calls that one case takes, and how it ends.
        fn under(self, policy: &RetryPolicy) -> (String, Option<Ending>) {
            let ending = policy
                .run_with_retry(&self)
                .ok()
                .map(|run| run.outcome.ending);
            (self.calls.into_inner().join(" "), ending)
        }
    }

    impl Runner for Scripted {
        fn run(&self) -> Result<Run, Fault> {
            self.next("run")
        }

        fn run_alone(&self) -> Result<Run, Fault> {
            self.next("alone")
        }

        fn check_toolchain(&self) -> Result<(), Fault> {
            self.calls.borrow_mut().push("check");
            self.toolchain_works
                .then_some(())
                .ok_or(Fault::CacheChanged)
        }

        fn expected_exit(&self) -> ExpectedExit {
            ExpectedExit::Code(0)
        }
    }

    const FINE: Ending = Ending::Exited(0);
    const CRASH: Ending = Ending::Exited(1);

    fn quick(ending: Ending) -> Result<Run, Fault> {
        Ok(Run::made_up(ending, 1, 1))
    }

    fn asleep() -> Result<Run, Fault> {
        Ok(Run::made_up(Ending::WallLimit, 1, 5_010))
    }

    #[test]
    fn only_what_a_busy_machine_may_cause_runs_again_alone() {
        for (first, calls) in [
            (quick(FINE), "run"),
            (quick(CRASH), "run"),
            (quick(Ending::MemoryLimit), "run"),
            (Ok(Run::made_up(Ending::CpuLimit, 1_500, 1_500)), "run"),
            (Ok(Run::made_up(FINE, 1_100, 1_100)), "run alone"),
            (Ok(Run::made_up(Ending::WallLimit, 1, 20_000)), "run alone"),
            (quick(Ending::KILLED), "run alone"),
            (Err(Fault::NoResult), "run alone"),
        ] {
            let policy = RetryPolicy::new(Purpose::Feedback);
            assert_eq!(Scripted::new([first, quick(FINE)]).under(&policy).0, calls);
        }
    }

    #[test]
    fn a_sleeper_gets_one_more_try_in_all_and_never_the_whole_machine() {
        let policy = RetryPolicy::new(Purpose::Marks);
        assert_eq!(
            Scripted::new([asleep(), asleep()]).under(&policy).0,
            "run run"
        );
        assert_eq!(
            Scripted::new([asleep()]).under(&policy),
            ("run".into(), Some(Ending::WallLimit))
        );
    }

    #[test]
    fn a_program_that_only_seemed_asleep_keeps_its_retries() {
        let policy = RetryPolicy::new(Purpose::Marks);
        assert_eq!(
            Scripted::new([asleep(), quick(FINE)]).under(&policy),
            ("run run".into(), Some(FINE))
        );
        assert_eq!(
            Scripted::new([asleep(), quick(FINE)]).under(&policy),
            ("run alone".into(), Some(FINE))
        );
    }

    #[test]
    fn for_a_mark_the_first_crash_counts_only_after_the_toolchain_has_worked() {
        let policy = RetryPolicy::new(Purpose::Marks);
        let first = Scripted::new([quick(CRASH), quick(FINE)]);
        assert_eq!(first.under(&policy), ("run check run".into(), Some(FINE)));
        assert_eq!(
            Scripted::new([quick(CRASH)]).under(&policy),
            ("run".into(), Some(CRASH))
        );
        let broken = Scripted {
            toolchain_works: false,
            ..Scripted::new([quick(CRASH)])
        };
        assert_eq!(
            broken.under(&RetryPolicy::new(Purpose::Marks)),
            ("run check".into(), None)
        );
    }
}
