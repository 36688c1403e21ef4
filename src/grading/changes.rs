//! Why a mark differs from the one that the last run gave.

use super::marks::{Mark, PartMark};
use super::plan::Scheme;
use crate::model::{CaseResult, Message, msg};
use std::collections::HashMap;

const CASES_NAMED: usize = 5;

pub struct Change {
    pub name: String,
    /// `None` for a student who is new. The inner `None` is a mark that was open.
    pub before: Option<Option<f64>>,
    /// `None` for a student who is gone.
    pub after: Option<Option<f64>>,
    /// Each with the exercise that it is about.
    pub reasons: Vec<(Option<String>, Message)>,
}

/// `None` if neither the total nor an exercise's points moved.
pub fn between(old: &Mark, new: &Mark, scheme: &Scheme) -> Option<Change> {
    let mut reasons = Vec::new();
    for (at, (after, part)) in new.parts.iter().zip(&scheme.parts).enumerate() {
        let place = old
            .parts
            .iter()
            .position(|before| before.result.exercise == part.exercise);
        let Some(place) = place.filter(|place| old.parts[*place].points != after.points) else {
            continue;
        };
        let is_same_work =
            old.work(place).map(|work| &work.digest) == new.work(at).map(|work| &work.digest);
        let is_same_upload = uploads(old, place).eq(uploads(new, at));
        let causes = causes(&old.parts[place], after, is_same_work, is_same_upload);
        reasons.extend(
            causes
                .into_iter()
                .map(|cause| (Some(part.exercise.clone()), cause)),
        );
    }
    if old.set_by_hand != new.set_by_hand && old.total != new.total {
        reasons.push((None, msg!("class-moved-override")));
    }
    if reasons.is_empty() && old.total != new.total {
        reasons.push((None, msg!("class-moved-scheme")));
    }
    let name = new.student.label();
    (!reasons.is_empty()).then_some(Change {
        name,
        before: Some(old.total),
        after: Some(new.total),
        reasons,
    })
}

fn uploads(mark: &Mark, part: usize) -> impl Iterator<Item = &String> {
    let handins = mark
        .student
        .handins
        .iter()
        .filter(move |handin| handin.work.part == part);
    handins.map(|handin| &handin.work.digest)
}

fn causes(
    before: &PartMark,
    after: &PartMark,
    is_same_work: bool,
    is_same_upload: bool,
) -> Vec<Message> {
    if before.set_by_hand != after.set_by_hand {
        return vec![msg!("class-moved-override")];
    }
    let mut causes = match (is_same_work, is_same_upload) {
        (true, _) => case_causes(&before.result.cases, &after.result.cases),
        (false, true) => vec![msg!("class-moved-attempt")],
        (false, false) => vec![msg!("class-moved-submission")],
    };
    causes.extend((before.rubric != after.rubric).then(|| msg!("class-moved-rubric")));
    causes.extend((before.penalty != after.penalty).then(|| msg!("class-moved-lateness")));
    if causes.is_empty() {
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
