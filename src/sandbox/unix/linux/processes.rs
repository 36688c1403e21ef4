//! A program's processes, as `/proc` shows them. Any of them may vanish while it is being read.

use crate::sandbox::unix::observation::Process;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

/// All that descend from the worker. Parents come first, so that a child that is reaped meanwhile
/// is not counted twice.
pub fn processes(_main: Pid) -> Vec<Process> {
    let mut pids = children(getpid(), 1);
    let mut seen = HashSet::new();
    let mut tree = Vec::new();
    while let Some(pid) = pids.pop() {
        if let Some(process) = Some(pid).filter(|&pid| seen.insert(pid)).and_then(process) {
            pids.extend(children(pid, process.threads));
            tree.push(process);
        }
    }
    tree
}

fn process(pid: Pid) -> Option<Process> {
    let status = Status::read(&format!("/proc/{pid}"))?;
    let time = |ticks: u64| Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
    let threads = status.field(20)?.max(1);
    let mut pages = status.field(24)?;
    // A first thread that has ended shows no memory, though the others still hold it.
    if pages == 0 && threads > 1 {
        let sizes = tasks(pid, threads)
            .into_iter()
            .filter_map(|it| Status::read(&it)?.field(24));
        pages = sizes.max().unwrap_or(0);
    }
    Some(Process {
        pid,
        threads,
        cpu: time(status.field(14)? + status.field(15)?),
        children_cpu: time(status.field(16)? + status.field(17)?),
        resident: pages * page_size() as u64,
    })
}

fn children(parent: Pid, threads: u64) -> Vec<Pid> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    let pid = |word: &str| Pid::from_raw(word.parse().ok()?);
    if *LISTED {
        let lists = tasks(parent, threads).into_iter();
        let lists: String = lists
            .flat_map(|task| read(&format!("{task}/children")))
            .collect();
        return lists.split_whitespace().filter_map(pid).collect();
    }
    let parent_of = |pid: &Pid| Status::read(&format!("/proc/{pid}"))?.field(4);
    let all = listing("/proc").filter_map(|path| pid(path.strip_prefix("/proc/")?));
    all.filter(|pid| parent_of(pid) == Some(parent.as_raw_pid() as u64))
        .collect()
}

/// The folder of each thread.
pub fn tasks(pid: Pid, threads: u64) -> Vec<String> {
    match threads {
        1 => vec![format!("/proc/{pid}/task/{pid}")],
        _ => listing(&format!("/proc/{pid}/task")).collect(),
    }
}

/// The resident size of a tree, with each shared page counted once.
pub fn shared_resident(tree: &[Process]) -> u64 {
    let share = |it: &Process| bytes_after("Pss:", &format!("/proc/{}/smaps_rollup", it.pid));
    // One that hides its maps counts in full; one that has ended counts for nothing.
    let whole = |it: &Process| process(it.pid).map_or(0, |now| now.resident);
    let own_memory = tree.iter().filter(|it| !borrows_memory(it.pid));
    own_memory
        .map(|it| share(it).unwrap_or_else(|| whole(it)))
        .sum()
}

/// The kernel counts the worker's own peak into that of every program it starts.
pub fn inherited_peak() -> u64 {
    bytes_after("VmHWM:", "/proc/self/status").unwrap_or(0)
}

/// From a file with lines such as `Pss:   12 kB`.
fn bytes_after(label: &str, path: &str) -> Option<u64> {
    let sizes = read(path).ok()?;
    let line = sizes.lines().find_map(|line| line.strip_prefix(label))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// Between `vfork` and `exec`, a child shows all its parent's memory as its own.
fn borrows_memory(pid: Pid) -> bool {
    const KCMP_VM: i32 = 1;
    let parent = Status::read(&format!("/proc/{pid}")).and_then(|status| status.field(4));
    // SAFETY: the call reads no memory.
    parent.is_some_and(|parent| unsafe {
        libc::syscall(
            libc::SYS_kcmp,
            pid.as_raw_pid(),
            parent,
            KCMP_VM,
            0usize,
            0usize,
        ) == 0
    })
}

/// How long its threads have been ready to run, but had no core.
pub fn time_queued(process: &Process) -> Duration {
    let queued = |task: String| {
        let times = read(&format!("{task}/schedstat")).ok()?;
        Some(Duration::from_nanos(times.split(' ').nth(1)?.parse().ok()?))
    };
    tasks(process.pid, process.threads)
        .into_iter()
        .filter_map(queued)
        .sum()
}

/// The size of the files that are open but have no name.
pub fn unlinked_bytes(tree: &[Process]) -> u64 {
    let open = tree
        .iter()
        .flat_map(|it| listing(&format!("/proc/{}/fd", it.pid)));
    let unlinked = open
        .flat_map(fs::metadata)
        .filter(|it| it.is_file() && it.nlink() == 0);
    let sizes: HashMap<_, _> = unlinked.map(|file| (file.ino(), file.len())).collect();
    sizes.into_values().fold(0, u64::saturating_add)
}

/// The number of threads of all users.
pub fn threads_on_machine() -> u64 {
    let load = read("/proc/loadavg").unwrap_or_default();
    let count = load.split([' ', '/']).nth(4);
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// A `stat` file from its third field on: the second is a name that the program chooses.
pub struct Status(String);

impl Status {
    pub fn read(folder: &str) -> Option<Self> {
        let text = read(&format!("{folder}/stat")).ok()?;
        Some(Self(text.rsplit_once(") ")?.1.to_owned()))
    }

    pub fn state(&self) -> Option<char> {
        self.0.chars().next()
    }

    /// By its number in proc_pid_stat(5).
    fn field(&self, number: usize) -> Option<u64> {
        self.0.split(' ').nth(number - 3)?.parse().ok()
    }
}

/// In fewer calls than `fs::read`, which trusts a size that these files do not have.
pub fn read(path: &str) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(1024);
    File::open(path)?.take(u64::MAX).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn listing(folder: &str) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.flat_map(|entry| entry.path().into_os_string().into_string())
}
