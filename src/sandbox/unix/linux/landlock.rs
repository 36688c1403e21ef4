//! Landlock: which files a program may open, and that it traces and signals only its own case.

use crate::sandbox::unix::errors::{checked, step};
use landlock::{
    ABI, Access, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
};
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{env, io, ptr};

/// The first versions that can do each.
pub const GUARDS_TRUNCATION: i32 = 3;
pub const SCOPES_SIGNALS: i32 = 6;

const WRITABLE_DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// The kernel's version, up to the last that is used. `JUDGE_LANDLOCK_ABI` lowers it, for tests.
pub fn abi() -> io::Result<i32> {
    const ASK_VERSION: u32 = 1;
    let call = libc::SYS_landlock_create_ruleset;
    // SAFETY: with this flag the call reads no memory.
    let kernel = checked(unsafe { libc::syscall(call, ptr::null::<u8>(), 0usize, ASK_VERSION) });
    let forced = env::var("JUDGE_LANDLOCK_ABI").ok();
    let newest = forced
        .and_then(|it| it.parse().ok())
        .unwrap_or(SCOPES_SIGNALS);
    let usable = kernel.and_then(|kernel| match (kernel as i32).min(newest) {
        ..=0 => Err(io::ErrorKind::Unsupported.into()),
        abi => Ok(abi),
    });
    step("use Landlock", usable)
}

pub fn rules(
    abi: i32,
    readable: &[PathBuf],
    working_folder: &Path,
    terminal: Option<BorrowedFd>,
) -> io::Result<OwnedFd> {
    let version = ABI::from(abi);
    let build = || -> Result<Option<OwnedFd>, Box<dyn std::error::Error + Send + Sync>> {
        let mut rules = Ruleset::default().handle_access(AccessFs::from_all(version))?;
        if abi >= SCOPES_SIGNALS {
            rules = rules.scope(Scope::Signal | Scope::AbstractUnixSocket)?;
        }
        let mut rules = rules.create()?;
        let (read, file) = (AccessFs::from_read(version), AccessFs::from_file(version));
        let readable = readable.iter().map(|path| (path.as_path(), read));
        let devices = WRITABLE_DEVICES.map(|path| (Path::new(path), file));
        for (path, access) in readable.chain(devices) {
            // What the worker cannot open, the program could not either.
            if let Ok(path) = PathFd::new(path) {
                rules = rules.add_rule(PathBeneath::new(path, access))?;
            }
        }
        if let Some(terminal) = terminal {
            rules = rules.add_rule(PathBeneath::new(terminal, file))?;
        }
        let own = AccessFs::from_all(version) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        Ok(rules
            .add_rule(PathBeneath::new(PathFd::new(working_folder)?, own))?
            .into())
    };
    let rules = build().map_err(io::Error::other)?;
    rules.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

/// In the child. The crate's own call would use the rules up, and they serve many programs.
pub fn restrict(rules: BorrowedFd) -> io::Result<()> {
    // SAFETY: the call reads no memory.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) })
        .map(drop)
}
