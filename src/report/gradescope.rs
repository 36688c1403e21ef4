//! Gradescope's results.json.

use crate::i18n::Locale;
use crate::model::SubmissionResult;

pub fn results(_results: &[SubmissionResult], _locale: &Locale) -> String {
    String::new()
}
