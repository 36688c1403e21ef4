//! An instructor's own checker or oracle, by the ICPC protocol: `PROGRAM INPUT ANSWER FEEDBACK/ ARGS…`.

use crate::model::{
    Evidence, Files, HelperProgram, Judgement, Limits, MIB, Recipe, Title, Verdict, msg,
};
use crate::sandbox::{Collect, Ending, Job, Outcome, Sandbox};
use crate::submission::Sources;
use crate::text;
use crate::toolchain::{Program, ToolchainError};
use std::time::Duration;

const ACCEPT: i32 = 42;
const REJECT: i32 = 43;
const FEEDBACK: &str = "feedback";

/// For an instructor's programs.
pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(12),
    memory: 2048 * MIB,
    output: 64 * MIB,
    stack: 256 * MIB,
    disk: 512 * MIB,
    processes: 64,
};

pub fn time_limit(helper: &HelperProgram) -> Duration {
    helper.time_limit.unwrap_or(LIMITS.cpu)
}

/// A folder with a `build` or a `run` script is built and started by those, as ICPC packages may ask.
pub fn scripted(files: &Files) -> Option<(Sources, Recipe)> {
    if !files.contains_key("build") && !files.contains_key("run") {
        return None;
    }
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let has = |ending: &str| files.keys().any(|name| name.ends_with(ending));
    let tools = [
        (".c", "cc"),
        (".cc", "c++"),
        (".cpp", "c++"),
        (".py", "python3"),
        (".java", "javac"),
    ];
    let recipe = Recipe {
        build: words(&["sh", "-ec", "test ! -f build || ./build; ls run"]),
        run: words(&["{folder}/run"]),
        version: words(&["-c", "echo sh"]),
        needs: tools
            .iter()
            .filter(|(ending, _)| has(ending))
            .map(|(_, tool)| (*tool).to_owned())
            .collect(),
        ..Recipe::default()
    };
    Some((
        Sources {
            files: files.clone(),
            ..Sources::default()
        },
        recipe,
    ))
}

/// One case, as a checker or oracle is given it.
pub struct Validator<'a> {
    program: &'a Program,
    args: Vec<String>,
    files: Files,
    time_limit: Duration,
}

impl<'a> Validator<'a> {
    /// `files` are the case's own and those that the program wrote.
    pub fn new(
        program: &'a Program,
        helper: &HelperProgram,
        input: &[u8],
        answer: &[u8],
        mut files: Files,
    ) -> Self {
        let given = [
            ("judge.in", input),
            ("judge.ans", answer),
            ("feedback/", b""),
        ];
        files.retain(|name, _| name.split('/').next() != Some(FEEDBACK));
        files.extend(given.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
        let args = given
            .iter()
            .map(|(name, _)| (*name).to_owned())
            .chain(helper.args.iter().cloned())
            .collect();
        Self {
            program,
            args,
            files,
            time_limit: time_limit(helper),
        }
    }

    /// `waiting_time` is added to its limits, for an oracle that waits for the student's program.
    pub fn job(
        &self,
        sandbox: &Sandbox,
        waiting_time: Duration,
    ) -> Result<Job<'_>, ToolchainError> {
        let limits = Limits {
            cpu: self.time_limit + waiting_time,
            wall: self.time_limit + (LIMITS.wall - LIMITS.cpu) + waiting_time,
            ..LIMITS
        };
        let job = self.program.job(sandbox, &self.args, &self.files, limits)?;
        Ok(Job {
            collect: Collect::Under(FEEDBACK.into()),
            ..job
        })
    }

    pub fn check(&self, sandbox: &Sandbox, output: &[u8]) -> Judgement {
        let run = |job: Job<'_>| Ok(sandbox.run(&job, output)?);
        match self.job(sandbox, Duration::ZERO).and_then(run) {
            Ok(outcome) => ruling("checker", &outcome),
            Err(error) => Judgement::fault(error),
        }
    }
}

/// What a checker or oracle decided, by the way it ended and the files that it left.
pub fn ruling(role: &str, outcome: &Outcome) -> Judgement {
    let file = |name: &str| {
        let bytes = outcome
            .files
            .get(&format!("{FEEDBACK}/{name}"))?
            .trim_ascii();
        (!bytes.is_empty()).then_some(bytes)
    };
    let mut judgement = match outcome.ending {
        Ending::Exited(ACCEPT) => Judgement::accepted(),
        Ending::Exited(REJECT) => Judgement::failed(Verdict::WrongAnswer, msg!("checker-rejects")),
        ending => {
            let how = match ending {
                Ending::Exited(code) => {
                    format!("exited with {code}, and not with {ACCEPT} or {REJECT}")
                }
                Ending::Signalled(signal) => {
                    format!("was killed by {}", crate::sandbox::signal_name(signal))
                }
                Ending::CpuLimit | Ending::WallLimit => "ran out of time".into(),
                other => format!("was stopped ({other:?})"),
            };
            let said = text::lines(outcome.stderr.trim_ascii())
                .next_back()
                .or(file("judgemessage.txt"));
            let said = said.map_or(String::new(), |line| format!(": {}", text::clip(line, 200)));
            return Judgement::fault(format!("the exercise's {role} {how}{said}"));
        }
    };
    if let Some(said) = file("teammessage.txt") {
        judgement.message = Some(msg!(
            "checker-says",
            words = text::clip(text::lines(said).next().unwrap_or(said), 300)
        ));
        if said.contains(&b'\n') {
            judgement.evidence.push(Evidence::Text {
                title: Title::Checker,
                text: text::excerpt(said),
            });
        }
    }
    for (name, most) in [("score_multiplier.txt", 1.0), ("score.txt", 1e9)] {
        let Some(written) = file(name).filter(|_| judgement.passed()) else {
            continue;
        };
        match String::from_utf8_lossy(written).parse::<f64>() {
            Ok(score) if (0.0..=most).contains(&score) && most > 1.0 => {
                judgement.points = Some(score)
            }
            Ok(share) if (0.0..=most).contains(&share) => judgement.credit = share,
            _ => {
                return Judgement::fault(format!(
                    "the exercise's {role} wrote `{}` to {name}, and not a number from 0 to {most}",
                    text::snippet(written)
                ));
            }
        }
    }
    judgement
}
