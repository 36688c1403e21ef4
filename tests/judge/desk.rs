//! `judge mark`: who gets in, and what the pages are told. tests/browser has the pages themselves.

mod answers;
mod client;
mod guards;
mod keeping;
