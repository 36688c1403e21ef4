//! Trying each limit on a copy of the judge that passes it.
//!
//! A job that takes a limit need not hold it: Wine's report success and do nothing. Each misdeed
//! ends by itself within seconds, whether or not it is stopped.

use super::program::Program;
use crate::model::{Channel, Files, Limits, MIB};
use crate::sandbox::{Caveat, Collect, Ending, Event, Job, Running, SandboxError, Watch};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, hint, io, thread};

const VARIABLE: &str = "JUDGE_LIMIT_PROBE";
const PATIENCE: Duration = Duration::from_secs(2);
const MEMORY: u64 = 64 * MIB;
const PROCESSES: u32 = 3;
/// How long a child that was left behind waits before it shows that it lives.
const LINGERING: Duration = Duration::from_millis(500);

type Probe = fn() -> Result<bool, SandboxError>;

pub fn caveats() -> Vec<Caveat> {
    let probes: [(Probe, &str); 5] = [
        (
            || Ok(ending_of("spin")? == Ending::CpuLimit),
            "caveat-cpu-limit",
        ),
        (
            || Ok(ending_of("fill-memory")? == Ending::MemoryLimit),
            "caveat-memory-limit",
        ),
        (
            || Ok(ending_of("start-children")? == Ending::ProcessLimit),
            "caveat-process-limit",
        ),
        (ends_children, "caveat-children"),
        (
            || Ok(start("read", &[])?.next(Watch::Eager)? == Event::Waiting),
            "caveat-waiting",
        ),
    ];
    let failure = |(probe, id): (Probe, &str)| match probe() {
        Ok(true) => None,
        Ok(false) => Some(Caveat::new(id)),
        Err(error) => Some(Caveat {
            probe_error: Some(error.to_string()),
            ..Caveat::new(id)
        }),
    };
    probes.into_iter().filter_map(failure).collect()
}

fn start(misdeed: &str, arguments: &[String]) -> Result<Running, SandboxError> {
    let usual = Limits::default();
    let job = Job {
        executable: env::current_exe()?,
        argv: [&["judge".to_owned()], arguments].concat(),
        env: vec![(VARIABLE.into(), misdeed.into())],
        program_folder: None,
        toolchain: &[],
        files: &Files::new(),
        collect: Collect::Nothing,
        limits: match misdeed {
            "spin" => Limits {
                cpu: PATIENCE / 20,
                ..usual
            },
            "fill-memory" => Limits {
                memory: MEMORY,
                ..usual
            },
            "start-children" => Limits {
                processes: PROCESSES,
                ..usual
            },
            _ => usual,
        },
        channel: Channel::Pipe,
    };
    Ok(Running::new(Box::new(Program::start(&job)?), usual.output))
}

fn ending_of(misdeed: &str) -> Result<Ending, SandboxError> {
    Ok(start(misdeed, &[])?.finish()?.ending)
}

fn ends_children() -> Result<bool, SandboxError> {
    let folder = tempfile::tempdir()?;
    let sign = folder.path().join("alive");
    let outcome = start("leave-child", &[sign.to_string_lossy().into_owned()])?.finish()?;
    thread::sleep(2 * LINGERING);
    Ok(outcome.ending == Ending::Exited(0) && !sign.exists())
}

/// Returns only if this process is no such copy.
pub fn misbehave_if_asked() {
    if let Ok(misdeed) = env::var(VARIABLE) {
        process::exit(misbehave(&misdeed).is_err().into());
    }
}

fn misbehave(misdeed: &str) -> io::Result<()> {
    let start_child = |misdeed: &str| {
        let mut child = Command::new(env::current_exe()?);
        child.args(env::args_os().skip(1)).env(VARIABLE, misdeed);
        child.spawn().map(drop)
    };
    match misdeed {
        "spin" => {
            let began = Instant::now();
            while began.elapsed() < PATIENCE {}
        }
        "fill-memory" => {
            let _held = hint::black_box(vec![1_u8; 2 * MEMORY as usize]);
            thread::sleep(PATIENCE);
        }
        "start-children" => (0..PROCESSES).try_for_each(|_| start_child("sleep"))?,
        "sleep" => thread::sleep(PATIENCE),
        "leave-child" => start_child("linger")?,
        "linger" => {
            thread::sleep(LINGERING);
            fs::write(env::args_os().nth(1).unwrap_or_default(), "")?;
        }
        "read" => drop(io::stdin().read_line(&mut String::new())?),
        _ => return Err(io::ErrorKind::InvalidInput.into()),
    }
    Ok(())
}
