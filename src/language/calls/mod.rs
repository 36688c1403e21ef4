//! What the languages share in running calls. Each writes a driver that makes the one call that
//! `JUDGE_CALL` names, and reports in a file, where printing cannot reach.

pub mod errors;
mod report;

pub use report::CallReport;

pub const CALL_VARIABLE: &str = "JUDGE_CALL";
/// These two are in the working folder.
pub const REQUEST_FILE: &str = ".judge-call";
pub const REPORT_FILE: &str = ".judge-report";
/// With this argument, a driver that would lose an exception's frames by catching it does not.
pub const UNCAUGHT: &str = "--judge-uncaught";
