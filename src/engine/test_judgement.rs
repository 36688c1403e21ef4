//! From a test's report, or from the end of its process, to what a student reads.

use super::ending::limit_or_crash;
use super::prepare::ReadyProgram;
use super::run::Run;
use super::test_build::lacks;
use super::test_process::{ReportedTest, Transcript};
use crate::framework::{Place, Status, TestReport};
use crate::language::messages::{missing_in_run, stack_trace};
use crate::language::paths::base_name;
use crate::language::trace::CrashKind;
use crate::model::{Comparison, Evidence, Judgement, Title, Usage, Verdict, msg};
use crate::sandbox::Ending;
use crate::toolchain::Program;
use crate::{compare, text};

const MOST_FRAMES: usize = 6;
const MOST_TEST_FRAMES: usize = 3;
/// A statement that goes on is quoted up to this many lines.
const MOST_LINES: usize = 4;

fn block(title: Title, bytes: &[u8]) -> Option<Evidence> {
    let bytes = bytes.trim_ascii();
    (!bytes.is_empty()).then(|| Evidence::Text {
        title,
        text: text::excerpt(bytes),
    })
}

pub fn of_report(ready: &ReadyProgram, run: &Run, test: &ReportedTest) -> Judgement {
    let (report, recipe) = (&test.report, &ready.program.recipe);
    let credit = report.credit.filter(|it| it.is_finite());
    let credit = credit.map(|it| it.clamp(0.0, 1.0));
    let mut lines = report.message.trim().lines();
    let said = text::clip(lines.next().unwrap_or_default(), 300);
    let says = |texts: &[String]| texts.iter().any(|it| report.message.contains(it.trim()));
    let (verdict, message) = match report.status {
        Status::Passed if credit == Some(0.0) => {
            (Verdict::WrongAnswer, msg!("test-scores-nothing"))
        }
        Status::Passed => {
            return measured(ready, run, test, credit, Judgement::accepted());
        }
        Status::Failed if said.is_empty() => (Verdict::WrongAnswer, msg!("test-fails")),
        Status::Failed => (Verdict::WrongAnswer, msg!("test-fails-with", said = said)),
        Status::Error if says(&recipe.out_of_memory) => (
            Verdict::MemoryLimit,
            msg!("memory-limit", limit = text::size(run.limits.memory)),
        ),
        Status::Error => (Verdict::RuntimeError, msg!("test-throws", said = said)),
        Status::Skipped => (Verdict::WrongAnswer, msg!("test-skipped")),
        Status::Undefined => (Verdict::CompileError, msg!("test-undefined", name = said)),
        Status::Unbuilt if let Some(name) = &report.lacks => {
            (Verdict::CompileError, lacks(name, report.near.as_deref()))
        }
        Status::Unbuilt if let Some(name) = &report.imports => (
            Verdict::CompileError,
            msg!("test-needs-module", name = text::snippet(name)),
        ),
        Status::Unbuilt => (
            Verdict::CompileError,
            msg!("test-unbuilt-with", said = said),
        ),
        Status::Exited => (Verdict::RuntimeError, msg!("test-asks-to-exit")),
        Status::Timeout => (Verdict::TimeLimit, msg!("test-timeout", said = said)),
    };
    let diff = diff(report);
    let more = Vec::from_iter(lines.filter(|_| diff.is_none())).join("\n");
    let more = (!more.trim().is_empty()).then(|| Evidence::Text {
        title: Title::TestSays,
        text: text::excerpt(more.trim_matches('\n').replace('\t', "    ")),
    });
    let [in_test, own] = places(ready, &report.frames);
    let title = report.title.as_ref();
    let title = title.and_then(|it| block(Title::TestPurpose, it.as_bytes()));
    let shown = [
        title,
        in_test,
        diff,
        more,
        own,
        block(Title::Output, &test.output),
    ];
    let failure = Judgement {
        missing_library: missing_in_run(report.message.as_bytes(), recipe)
            .filter(|_| report.status == Status::Error || report.imports.is_some())
            .map(Box::new),
        ..Judgement::failed(verdict, message).showing(shown.into_iter().flatten())
    };
    let credit = credit.filter(|_| report.status != Status::Skipped);
    measured(ready, run, test, credit, failure)
}

/// CPU time is known only for the whole process.
fn measured(
    ready: &ReadyProgram,
    run: &Run,
    test: &ReportedTest,
    credit: Option<f64>,
    judgement: Judgement,
) -> Judgement {
    let whole = run.outcome.usage;
    Judgement {
        usage: Some(Usage {
            cpu: whole.cpu.min(test.wall),
            wall: test.wall,
            ..whole
        }),
        warned: ready.warned,
        credit: credit.unwrap_or(judgement.credit),
        ..judgement
    }
}

fn diff(report: &TestReport) -> Option<Evidence> {
    let (expected, got) = report.expected.as_ref().zip(report.got.as_ref())?;
    let both_end_lines = expected.ends_with('\n') && got.ends_with('\n');
    let end = if both_end_lines { "" } else { "\n" };
    let [expected, got] = [expected, got].map(|it| format!("{it}{end}").into_bytes());
    // The ends of lines are drawn only where nothing else differs.
    let differs = |how: &&Comparison| compare::mismatch(how, &expected, &got).is_some();
    let ways = [Comparison::Lines, Comparison::Exact];
    match compare::picture(ways.iter().find(differs)?, &expected, &got) {
        Evidence::Diff(lines) => Some(Evidence::ValueDiff(lines)),
        other => Some(other),
    }
}

/// For a test that was running, or about to, when its process ended.
pub fn of_ending(ready: &ReadyProgram, run: &Run, transcript: &Transcript) -> Judgement {
    let (program, stderr) = (&ready.program, &run.outcome.stderr);
    let trace = stack_trace(stderr, &program.recipe);
    let crash = |message| Judgement::failed(Verdict::RuntimeError, message);
    let failure = limit_or_crash(run, &program.recipe, false).unwrap_or_else(|| {
        crash(match run.outcome.ending {
            Ending::Exited(Program::SANITIZER_EXIT) if program.sanitized => match &trace {
                Some(trace) if trace.kind == CrashKind::Leak => msg!("memcheck-leak"),
                _ => msg!("memcheck-access"),
            },
            Ending::Exited(code) => msg!("test-exits", code = code),
            _ => msg!("test-unreported"),
        })
    });
    let frames = trace.iter().flat_map(|it| &it.frames).map(|frame| Place {
        file: frame.file.clone(),
        line: frame.line,
    });
    let [in_test, own] = match failure.verdict {
        Verdict::TimeLimit => places(ready, &transcript.frames),
        _ => places(ready, &Vec::from_iter(frames)),
    };
    let complaint = match &trace {
        Some(trace) if own.is_some() || in_test.is_some() => trace.cause.as_bytes(),
        _ => stderr,
    };
    let shown = [
        in_test,
        own,
        block(Title::Output, &transcript.output),
        block(Title::Stderr, complaint),
    ];
    Judgement {
        usage: Some(run.outcome.usage),
        warned: ready.warned,
        ..failure.showing(shown.into_iter().flatten())
    }
}

/// For a test that the runner passed over.
pub fn unreported(run: &Run) -> Judgement {
    Judgement {
        usage: Some(run.outcome.usage),
        ..Judgement::failed(Verdict::WrongAnswer, msg!("test-unreported"))
    }
}

/// The lines of the frames in the instructor's tests, and of those in the student's files.
fn places(ready: &ReadyProgram, frames: &[Place]) -> [Option<Evidence>; 2] {
    let sources = &ready.sources;
    let suite = ready
        .tests
        .iter()
        .flat_map(|it| it.tests.suite.files.iter());
    let own = sources
        .files
        .iter()
        .filter(|it| !sources.foreign.contains(it.0));
    let known = Vec::from_iter(suite.map(|it| (it, true)).chain(own.map(|it| (it, false))));
    let (mut in_test, mut in_own) = (Vec::new(), Vec::new());
    for frame in frames {
        let ends_in = |name: &str| {
            let before = frame.file.strip_suffix(name);
            before.is_some_and(|it| it.is_empty() || it.ends_with(['/', '(', ' ']))
        };
        let named = known
            .iter()
            .filter(|((path, _), _)| ends_in(base_name(path)));
        let best = named.max_by_key(|((path, _), _)| (ends_in(path), path.len()));
        let Some(((path, bytes), is_test)) = best else {
            continue;
        };
        let (lines, most) = match is_test {
            true => (&mut in_test, MOST_TEST_FRAMES),
            false => (&mut in_own, MOST_FRAMES),
        };
        let line = statement(bytes, frame.line)
            .map(|code| format!("{}:{}: {code}", text::escape(path), frame.line));
        lines.extend(line.filter(|line| lines.len() < most && !lines.contains(line)));
    }
    [(Title::Assertion, in_test), (Title::Trace, in_own)].map(|(title, lines)| {
        (!lines.is_empty()).then(|| Evidence::Text {
            title,
            text: lines.join("\n"),
        })
    })
}

/// A line of a file, joined to the next ones while its parentheses are open.
fn statement(file: &[u8], line: usize) -> Option<String> {
    let mut lines = text::lines(file).skip(line.checked_sub(1)?);
    let mut code = lines.next()?.trim_ascii().to_vec();
    for next in lines.take(MOST_LINES - 1) {
        let count = |mark| memchr::memchr_iter(mark, &code).count();
        // A parenthesis in a string must not bring in the next test, which may be hidden.
        if count(b'(') <= count(b')') || !code.ends_with(b"(") && !code.ends_with(b",") {
            break;
        }
        code.extend(code.ends_with(b",").then_some(b' '));
        code.extend(next.trim_ascii());
    }
    Some(text::clip(code, 200))
}
