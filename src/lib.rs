//! The `judge` command. Its interface is the command line and the file formats, not this library.

mod archive;
mod checker;
mod cli;
mod compare;
mod course;
mod desk;
mod diagnose;
mod digest;
mod disk;
mod engine;
mod exchange;
mod framework;
#[cfg(test)]
mod fuzz;
mod grading;
mod hunt;
mod i18n;
mod language;
mod locate;
mod memo;
mod model;
mod names;
mod oracle;
mod os;
mod platform;
mod report;
mod sandbox;
mod score;
mod sheet;
mod snapshot;
mod submission;
mod text;
mod toolchain;
mod verify;

#[doc(hidden)]
pub use cli::run;

/// Property tests try the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
