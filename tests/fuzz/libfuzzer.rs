//! Hands a parser to libFuzzer. src/fuzz.rs takes this in only when tests/fuzz/run builds it.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int};
use std::{env, fs, path::PathBuf};

type Parse = &'static dyn Fn(&[u8]);

thread_local! {
    /// libFuzzer's callback takes no closure.
    static PARSE: Cell<Option<Parse>> = const { Cell::new(None) };
}

unsafe extern "C" {
    fn LLVMFuzzerRunDriver(
        count: *mut c_int,
        arguments: *mut *mut *const c_char,
        callback: extern "C" fn(*const u8, usize) -> c_int,
    ) -> c_int;
}

/// A panic cannot leave this function, so it aborts, and libFuzzer keeps the input.
extern "C" fn try_input(start: *const u8, length: usize) -> c_int {
    // SAFETY: libFuzzer lends that many bytes until this returns.
    let input = unsafe { std::slice::from_raw_parts(start, length) };
    PARSE.get().expect("run sets it first")(input);
    0
}

/// libFuzzer ends the process when its time is up.
pub fn run(seeds: &[&str], parse: &dyn Fn(&[u8])) {
    let corpus = PathBuf::from(env::var("FUZZ_CORPUS").unwrap());
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
    let words = [
        "fuzz".to_owned(),
        format!("-max_total_time={}", env::var("FUZZ_SECONDS").unwrap()),
        "-timeout=5".to_owned(),
        format!("-artifact_prefix={}-", corpus.display()),
        corpus.display().to_string(),
    ];
    let words = words.map(|word| CString::new(word).unwrap());
    let mut pointers = Vec::from_iter(words.iter().map(|word| word.as_ptr()));
    let (mut count, mut arguments) = (pointers.len() as c_int, pointers.as_mut_ptr());
    // SAFETY: `parse` and the arguments outlive the driver, which calls back on this thread.
    unsafe {
        PARSE.set(Some(std::mem::transmute::<&dyn Fn(&[u8]), Parse>(parse)));
        LLVMFuzzerRunDriver(&mut count, &mut arguments, try_input);
    }
}
