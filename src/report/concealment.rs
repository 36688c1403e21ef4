//! What a student is shown where even a hidden case's name would tell too much.

use crate::i18n::Locale;
use crate::model::{SubmissionResult, msg};

/// The result concealed, with "hidden case 1" and so on for the hidden cases' names.
pub fn without_hidden_names(result: SubmissionResult, locale: &Locale) -> SubmissionResult {
    let mut result = result.concealed();
    let hidden = result.cases.iter_mut().filter(|case| case.hidden);
    for (case, number) in hidden.zip(1..) {
        case.name = locale.say(&msg!("hidden-case-name", number = number));
    }
    result
}
