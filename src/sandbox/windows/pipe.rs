//! Anonymous pipes, and what can be learnt about one without blocking.

use std::fs::File;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::{io, ptr};
use windows_sys::Wdk::Storage::FileSystem::{
    FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation, NtQueryInformationFile,
};
use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::IO::IO_STATUS_BLOCK;
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows_sys::Win32::System::Threading::WaitForSingleObject;

/// Enough that a program seldom waits for the judge's next look.
const CAPACITY: u32 = 256 << 10;

pub struct Pipe {
    pub reader: File,
    pub writer: File,
}

impl Pipe {
    pub fn new() -> io::Result<Self> {
        let (mut reader, mut writer) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: on success both are new handles, which nothing else owns.
        unsafe {
            if CreatePipe(&mut reader, &mut writer, ptr::null(), CAPACITY) == 0 {
                return Err(io::Error::last_os_error());
            }
            Ok(Self {
                reader: File::from_raw_handle(reader),
                writer: File::from_raw_handle(writer),
            })
        }
    }
}

/// How many bytes can be read now. None can once the other end is closed.
pub fn available(reader: &File) -> io::Result<usize> {
    let (handle, none, mut count) = (reader.as_raw_handle(), ptr::null_mut(), 0);
    // SAFETY: the handle is open, and only the count is written.
    if unsafe { PeekNamedPipe(handle, ptr::null_mut(), 0, none, &mut count, none) } != 0 {
        return Ok(count as usize);
    }
    match io::Error::last_os_error() {
        error if error.kind() == io::ErrorKind::BrokenPipe => Ok(0),
        error => Err(error),
    }
}

/// The pipe's capacity, less what is unread, and less what a blocked read has asked for.
pub fn write_quota(writer: &File) -> Option<u32> {
    let mut facts = FILE_PIPE_LOCAL_INFORMATION::default();
    // SAFETY: the handle is open, and the size is that of the structure which this class fills.
    let status = unsafe {
        NtQueryInformationFile(
            writer.as_raw_handle(),
            &mut IO_STATUS_BLOCK::default(),
            (&raw mut facts).cast(),
            size_of_val(&facts) as u32,
            FilePipeLocalInformation,
        )
    };
    (status >= 0).then_some(facts.WriteQuotaAvailable)
}

/// Whether a call on this end, by any process that shares it, has begun and not succeeded.
pub fn is_busy(end: &File) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(end.as_raw_handle(), 0) == WAIT_TIMEOUT }
}
