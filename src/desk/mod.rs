//! The marking desk: a server on loopback, and the pages of `templates/desk` that talk to it.
//!
//! `server` lets a request in, and `api` answers it from a `grading::Marking`. The pages get text that
//! is already worded, and marks that are already made: they compute none.

mod anonymity;
mod api;
mod assets;
mod class_view;
mod deciding;
mod directory;
mod error;
mod files;
mod guard;
mod place;
mod server;
mod sparing;
mod submission_view;
#[cfg(test)]
mod tests;
mod view;

pub use api::{Desk, Settings};
pub use deciding::Runner;
pub use server::Server;
