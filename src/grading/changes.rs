//! Why a mark differs from the one that the last run gave.

use super::marks::{ExerciseMark, Mark, Mend};
use crate::model::{CaseResult, Message, msg};
use crate::score;
use std::collections::{HashMap, HashSet};

const CASES_NAMED: usize = 5;

/// Each starts with the student's label. A total is `None` where there is no mark.
pub enum Change {
    Joined(String, Option<f64>),
    Left(String, Option<f64>),
    Moved {
        student: String,
        before: Option<f64>,
        after: Option<f64>,
        reasons: Vec<Reason>,
    },
}

pub struct Reason {
    pub exercise: Option<String>,
    pub message: Message,
}

/// `None` if neither the total nor an exercise's points moved.
pub fn between(old: &Mark, new: &Mark) -> Option<Change> {
    let mut reasons = Vec::new();
    let mut add = |exercise, message| reasons.push(Reason { exercise, message });
    for (at, after) in new.exercises.iter().enumerate() {
        let name = &after.result.exercise;
        let mut earlier = old.exercises.iter().enumerate();
        if let Some((was_at, before)) = earlier.find(|(_, own)| own.result.exercise == *name)
            && before.points != after.points
        {
            let other_upload = other_upload([(old, was_at), (new, at)]);
            for cause in causes(before, after, other_upload) {
                add(Some(name.clone()), cause);
            }
        }
    }
    let (student, before, after) = (new.student.label(), old.total, new.total);
    let (exercise, is_overridden) = (None, old.set_by_hand != new.set_by_hand);
    if before != after && (is_overridden || reasons.is_empty()) {
        let message = match is_overridden {
            true => msg!("class-moved-override"),
            false => msg!("class-moved-scheme"),
        };
        reasons.push(Reason { exercise, message });
    }
    let kept = HashSet::<&String>::from_iter(new.history.iter().map(|entry| &entry.by.decision));
    let gone = (old.history.iter()).find(|entry| !kept.contains(&entry.by.decision));
    // As when an old copy of a marker's file has replaced the new one.
    if let Some(entry) = gone.filter(|_| !reasons.is_empty()) {
        let message = msg!("class-moved-decision-gone", marker = entry.by.marker);
        reasons.push(Reason {
            exercise: None,
            message,
        });
    }
    (!reasons.is_empty()).then_some(Change::Moved {
        student,
        before,
        after,
        reasons,
    })
}

/// Says so if other files count than before. Takes both marks, with the exercise's place in each.
fn other_upload(marks: [(&Mark, usize); 2]) -> Option<Message> {
    let counted = marks.map(|(mark, at)| Some(&mark.counted_attempt(at)?.submission.digest));
    let all = marks.map(|(mark, at)| {
        Vec::from_iter(
            mark.student
                .attempts_at(at)
                .map(|one| &one.submission.digest),
        )
    });
    let by_marker = marks.map(|(mark, at)| {
        let attempt = mark.counted_attempt(at);
        attempt.is_some_and(|one| one.is_assigned || one.handed_in.is_some())
    });
    (counted[0] != counted[1]).then(|| match all[0] == all[1] {
        _ if by_marker[0] != by_marker[1] => msg!("class-moved-files"),
        true => msg!("class-moved-attempt"),
        false => msg!("class-moved-submission"),
    })
}

fn causes(
    before: &ExerciseMark,
    after: &ExerciseMark,
    other_upload: Option<Message>,
) -> Vec<Message> {
    if before.set_by_hand != after.set_by_hand {
        return vec![msg!("class-moved-override")];
    }
    let mut causes = match other_upload {
        Some(cause) => vec![cause],
        None => case_causes(&before.result.cases, &after.result.cases),
    };
    causes.extend((before.rubric != after.rubric).then(|| msg!("class-moved-rubric")));
    let comments = |own: &ExerciseMark| score::sum(own.comments.iter().map(|one| one.points));
    causes.extend((comments(before) != comments(after)).then(|| msg!("class-moved-comments")));
    let mended = |own: &ExerciseMark| own.counting_mend().and_then(Mend::points);
    causes.extend((mended(before) != mended(after)).then(|| msg!("class-moved-mend")));
    causes.extend((before.penalty != after.penalty).then(|| msg!("class-moved-lateness")));
    // The exercise was left blank until its deadline.
    let was_not_due = |own: &ExerciseMark| own.points.is_none() && !own.has_fault();
    if causes.is_empty() && (was_not_due(before) || was_not_due(after)) {
        causes.push(msg!("class-moved-due"));
    } else if causes.is_empty() {
        causes.push(msg!("class-moved-points"));
    }
    causes
}

fn case_causes(before: &[CaseResult], after: &[CaseResult]) -> Vec<Message> {
    let [old, new] = [before, after]
        .map(|cases| HashMap::<_, _>::from_iter(cases.iter().map(|case| (&case.name, case))));
    let listed = |cases: &[CaseResult], test: &dyn Fn(&CaseResult) -> bool| {
        let names: Vec<&str> = cases
            .iter()
            .filter(|case| test(case))
            .map(|case| case.name.as_str())
            .collect();
        match names.split_at_checked(CASES_NAMED) {
            Some((first, more @ [_, ..])) => {
                Some(format!("{} (+{})", first.join(", "), more.len()))
            }
            _ => (!names.is_empty()).then(|| names.join(", ")),
        }
    };
    let changed = |test: fn(&CaseResult, &CaseResult) -> bool| {
        listed(after, &|case| {
            old.get(&case.name).is_some_and(|twin| test(twin, case))
        })
    };
    let causes = [
        changed(|old, new| new.judgement.credit > old.judgement.credit)
            .map(|cases| msg!("class-moved-passes", cases = cases)),
        changed(|old, new| new.judgement.credit < old.judgement.credit)
            .map(|cases| msg!("class-moved-fails", cases = cases)),
        changed(|old, new| new.score.is_some() != old.score.is_some())
            .map(|_| msg!("class-moved-fault")),
        listed(after, &|case| !old.contains_key(&case.name))
            .map(|cases| msg!("class-moved-added", cases = cases)),
        listed(before, &|case| !new.contains_key(&case.name))
            .map(|cases| msg!("class-moved-removed", cases = cases)),
        changed(|old, new| new.max_score != old.max_score).map(|_| msg!("class-moved-points")),
    ];
    causes.into_iter().flatten().collect()
}
