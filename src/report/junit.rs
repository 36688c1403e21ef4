//! JUnit XML.

use crate::i18n::Locale;
use crate::model::SubmissionResult;
use crate::verify::Report;

pub fn results(_results: &[SubmissionResult], _locale: &Locale) -> String {
    String::new()
}

pub fn verify(_reports: &[Report], _locale: &Locale) -> String {
    String::new()
}
