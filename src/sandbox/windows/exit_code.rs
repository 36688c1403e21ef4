//! Windows has no signals: a crash is an exit code, the status of the exception that nobody caught.

use crate::sandbox::Ending;
use windows_sys::Win32::Foundation as status;

/// The code with which the judge ends a job.
pub const KILLED: i32 = status::STATUS_CONTROL_C_EXIT;

pub fn ending(code: i32) -> Ending {
    let is_system_error = code.cast_unsigned() >> 16 == 0xC000;
    match is_system_error || known_name(code).is_some() {
        true => Ending::Signalled(code),
        // Other systems keep one byte, and `return -1` must get the verdict that it gets there.
        false => Ending::Exited(code & 0xFF),
    }
}

pub fn name(code: i32) -> String {
    known_name(code).map_or_else(|| format!("status {code:#010X}"), str::to_owned)
}

fn known_name(code: i32) -> Option<&'static str> {
    Some(match code {
        status::STATUS_ACCESS_VIOLATION => "ACCESS_VIOLATION",
        status::STATUS_STACK_OVERFLOW => "STACK_OVERFLOW",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "INTEGER_DIVIDE_BY_ZERO",
        status::STATUS_INTEGER_OVERFLOW => "INTEGER_OVERFLOW",
        status::STATUS_HEAP_CORRUPTION => "HEAP_CORRUPTION",
        status::STATUS_ILLEGAL_INSTRUCTION => "ILLEGAL_INSTRUCTION",
        status::STATUS_BREAKPOINT => "BREAKPOINT",
        status::STATUS_DLL_NOT_FOUND => "DLL_NOT_FOUND",
        // Despite its name, the first is what every `abort` of a recent C library ends with.
        status::STATUS_STACK_BUFFER_OVERRUN | status::STATUS_FATAL_APP_EXIT => "ABORT",
        KILLED => "CONTROL_C_EXIT",
        _ => return None,
    })
}
