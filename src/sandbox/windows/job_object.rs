//! A Job Object: a program's processes, whose use it caps and counts, and which it ends together.

use super::exit_code;
use crate::model::{Limits, MIB};
use crate::sandbox::Ending;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::Duration;
use std::{io, ptr};
use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::IO::{CreateIoCompletionPort, GetQueuedCompletionStatus};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemServices::{
    JOB_OBJECT_MSG_ACTIVE_PROCESS_LIMIT, JOB_OBJECT_MSG_JOB_MEMORY_LIMIT,
};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

const MOST_LISTED: usize = 1024;
/// A process that is stuck in a driver cannot be ended, and must not hold the judge.
const LONGEST_EXIT_MS: u32 = 5000;

/// Closing it ends its processes, so they do not outlive even a judge that is killed.
pub struct JobObject {
    job: OwnedHandle,
    /// Where the job says that it has refused something.
    port: OwnedHandle,
}

#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_LISTED],
}

impl JobObject {
    pub fn new(limits: &Limits) -> io::Result<Self> {
        // SAFETY: both calls give a new handle, or null.
        let this = unsafe {
            Self {
                job: owned(CreateJobObjectW(ptr::null(), ptr::null()))?,
                port: owned(CreateIoCompletionPort(
                    INVALID_HANDLE_VALUE,
                    ptr::null_mut(),
                    0,
                    1,
                ))?,
            }
        };
        let mut caps = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        caps.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
            | JOB_OBJECT_LIMIT_JOB_MEMORY;
        caps.BasicLimitInformation.ActiveProcessLimit = limits.processes;
        // A job counts memory that is only asked for, while the limit is on memory that is used.
        let asked_for = limits.memory.saturating_mul(2).saturating_add(256 * MIB);
        caps.JobMemoryLimit = usize::try_from(asked_for).unwrap_or(usize::MAX);
        this.set(JobObjectExtendedLimitInformation, &caps)?;
        let port = JOBOBJECT_ASSOCIATE_COMPLETION_PORT {
            CompletionKey: ptr::null_mut(),
            CompletionPort: this.port.as_raw_handle(),
        };
        this.set(JobObjectAssociateCompletionPortInformation, &port)?;
        Ok(this)
    }

    pub fn assign(&self, process: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe {
            AssignProcessToJobObject(self.job.as_raw_handle(), process.as_raw_handle())
        })
    }

    /// Of all its processes, those that have ended too.
    pub fn cpu_time(&self) -> io::Result<Duration> {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut totals)?;
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs();
        Ok(Duration::from_nanos(ticks.saturating_mul(100)))
    }

    /// What its living processes hold in memory now.
    pub fn resident_memory(&self) -> u64 {
        let sizes = self.processes().map(|it| memory_of(&it).WorkingSetSize);
        sizes.map(|size| size as u64).sum()
    }

    /// The limit for which the job has refused memory or a process since the last call.
    pub fn refusal(&self) -> Option<Ending> {
        let port = self.port.as_raw_handle();
        let (mut message, mut key, mut process) = (0, 0, ptr::null_mut());
        // SAFETY: the port is open, and the three values are only written.
        while unsafe { GetQueuedCompletionStatus(port, &mut message, &mut key, &mut process, 0) }
            != 0
        {
            match message {
                JOB_OBJECT_MSG_JOB_MEMORY_LIMIT => return Some(Ending::MemoryLimit),
                JOB_OBJECT_MSG_ACTIVE_PROCESS_LIMIT => return Some(Ending::ProcessLimit),
                _ => {}
            }
        }
        None
    }

    /// Waits for its processes to go, since until then their files cannot be removed.
    pub fn end(&self) -> io::Result<()> {
        let processes = Vec::from_iter(self.processes());
        let code = exit_code::KILLED.cast_unsigned();
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), code) })?;
        for process in processes {
            // SAFETY: the handle is open.
            unsafe { WaitForSingleObject(process.as_raw_handle(), LONGEST_EXIT_MS) };
        }
        Ok(())
    }

    fn processes(&self) -> impl Iterator<Item = OwnedHandle> {
        let mut list = ProcessList {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_LISTED],
        };
        // A list that is too short is an error, and is filled all the same.
        let _ = self.query(JobObjectBasicProcessIdList, &mut list);
        let rights = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
        // SAFETY: the call gives a new handle, or null for a process that has gone.
        let open = move |id| unsafe { owned(OpenProcess(rights, 0, id as u32)) }.ok();
        list.ids
            .into_iter()
            .take(list.listed as usize)
            .filter_map(open)
    }

    fn set<T>(&self, class: JOBOBJECTINFOCLASS, value: &T) -> io::Result<()> {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the system reads no more than `size` bytes.
        checked(unsafe { SetInformationJobObject(job, class, ptr::from_ref(value).cast(), size) })
    }

    fn query<T>(&self, class: JOBOBJECTINFOCLASS, value: &mut T) -> io::Result<()> {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        let value = ptr::from_mut(value).cast();
        // SAFETY: the system writes no more than `size` bytes, and each `T` is plain numbers.
        checked(unsafe { QueryInformationJobObject(job, class, value, size, ptr::null_mut()) })
    }
}

/// Known even after the process has ended.
pub fn peak_memory(process: &Child) -> u64 {
    memory_of(process).PeakWorkingSetSize as u64
}

/// All zeros if the system does not tell.
fn memory_of(process: &impl AsRawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is the structure's.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// # Safety
///
/// The handle must be null, or open and owned by nothing else.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    match handle.is_null() {
        true => Err(io::Error::last_os_error()),
        // SAFETY: as the caller promises.
        false => Ok(unsafe { OwnedHandle::from_raw_handle(handle) }),
    }
}

fn checked(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
