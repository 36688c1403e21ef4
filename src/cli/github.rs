//! Annotations and the step summary, on GitHub Actions.

use super::{Context, Failure};
use crate::course::Course;
use crate::model::SubmissionResult;
use crate::verify::Report;

pub fn check(_result: &SubmissionResult, _context: &Context) -> Result<(), Failure> {
    Ok(())
}

pub fn verify(_course: &Course, _reports: &[Report], _context: &Context) -> Result<(), Failure> {
    Ok(())
}
