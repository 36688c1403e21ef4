//! Renderings of results, one file each.

pub mod class;
mod concealment;
mod evidence;
mod failures;
pub mod github;
pub mod gradescope;
pub mod hunt;
pub mod json;
pub mod junit;
pub mod listing;
pub mod locate;
pub mod mutants;
pub mod overview;
mod page;
pub mod text;
pub mod verify;
pub mod workflow_commands;

pub use concealment::without_hidden_names;
pub use page::{BOLD, FAINT, NOTICE, TextOptions, TextPage};
