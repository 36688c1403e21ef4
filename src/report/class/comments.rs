//! What markers wrote to a student, as lines of text for the gradebook's column of comments.

use super::arithmetic::out_of;
use super::wording::Wording;
use crate::grading::{Comment, ManualPoints, Mark};
use crate::model::msg;
use crate::text;

/// Only what was written at the desk: with overrides.csv alone, nothing but the grades is filled in.
pub fn lines(mark: &Mark, words: &Wording) -> Vec<String> {
    let mut lines = Vec::new();
    for (own, exercise) in mark.exercises.iter().zip(&words.scheme.exercises) {
        // Under points that were set by hand, no others count.
        let counts = mark.set_by_hand.is_none() && own.set_by_hand.is_none();
        let mut said = Vec::from_iter(own.comments.iter().map(|one| comment(one, counts)));
        for (rule, given) in exercise.rubric.iter().zip(&own.rubric).filter(|_| counts) {
            let description = rule.description.as_ref();
            let name = description.map_or(&*rule.name, |text| words.locale.pick(text));
            let name = name.trim_end().trim_end_matches(['.', ':']);
            said.extend(scored(given, rule.points).map(|points| format!("{name}: {points}")));
        }
        if let Some(mend) = own.counting_mend().filter(|_| counts) {
            let mended = msg!("comments-mended", points = text::points(mend.deduction));
            said.push(format!("{} {}", words.say(&mended), mend.reason));
        }
        said.extend(scored(&own.set_by_hand, own.out_of).filter(|_| mark.set_by_hand.is_none()));
        if !said.is_empty() && mark.exercises.len() > 1 {
            lines.push(format!("{}:", words.title(exercise)));
        }
        lines.extend(said);
    }
    let total = scored(&mark.set_by_hand, words.scheme.out_of());
    lines.extend(total.map(|total| format!("{}: {total}", words.of("account-total"))));
    lines
}

fn comment(comment: &Comment, counts: bool) -> String {
    let place = comment.place.as_ref();
    let place = place.map_or(String::new(), |at| format!("{}:{}: ", at.file, at.line));
    match counts && comment.points != 0.0 {
        true => format!("{place}{} ({})", comment.text, text::signed(comment.points)),
        false => format!("{place}{}", comment.text),
    }
}

fn scored(given: &Option<ManualPoints>, most: f64) -> Option<String> {
    let given = given.as_ref().filter(|given| given.by.is_some())?;
    let points = out_of(Some(given.points), most);
    Some(match given.reason.trim() {
        "" => points,
        reason => format!("{points} ({reason})"),
    })
}
