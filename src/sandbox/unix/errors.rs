//! Turning failed system calls into errors that say what was being done.

use std::io;

/// Names the step that an error came from.
pub fn step<T, E: Into<io::Error>>(name: &str, result: Result<T, E>) -> io::Result<T> {
    result.map_err(|error| {
        let error = error.into();
        io::Error::new(error.kind(), format!("cannot {name}: {error}"))
    })
}

/// The result of a C call that returns -1 and sets `errno`.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
