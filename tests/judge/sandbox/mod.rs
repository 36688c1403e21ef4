//! The programs of `tests/misbehaving`, through the real binary, at each level and as each user.
#![cfg(target_os = "linux")]

mod dialogue;
mod doctor;
mod endings;
mod escapes;
mod lab;
mod limits;
mod toolchains;
