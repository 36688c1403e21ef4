//! Which attempts count, and what lateness costs.

use crate::grading::class::{AttemptStatus, StudentAttempt};
use crate::grading::scheme::Scheme;
use crate::model::{Attempt, LatePolicy};
use jiff::Timestamp;
use std::collections::HashMap;
use std::time::Duration;

/// How long after the deadline it came. One that is only marked late is taken to be barely so.
fn lateness(
    attempt: &StudentAttempt,
    scheme: &Scheme,
    personal: Option<Timestamp>,
) -> Option<Duration> {
    let deadline = personal.or(scheme.deadline)?;
    match attempt.time {
        Some(time) => (time > deadline).then(|| time.duration_since(deadline).unsigned_abs()),
        None => (attempt.marked_late && personal.is_none()).then_some(Duration::from_secs(1)),
    }
}

/// `None` if it is too late to count.
fn penalty(late_by: Duration, policy: Option<LatePolicy>) -> Option<f64> {
    let policy = policy.filter(|policy| policy.until.is_none_or(|until| late_by <= until))?;
    let periods = policy
        .per
        .map_or(1, |per| late_by.as_nanos().div_ceil(per.as_nanos().max(1)));
    Some((policy.penalty * periods as f64).min(1.0))
}

/// The share of its points that lateness costs it. `None` if it is too late to count.
pub fn cost(attempt: &StudentAttempt, scheme: &Scheme, personal: Option<Timestamp>) -> Option<f64> {
    lateness(attempt, scheme, personal).map_or(Some(0.0), |by| penalty(by, scheme.late))
}

/// Only attempts of one kind replace each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Kind {
    exercise: usize,
    has_source: bool,
    is_late: bool,
}

/// Gives each of a student's attempts its status, an exercise at a time.
///
/// The latest attempt in time and the latest late one both stay candidates, so that trying again
/// after the deadline never lowers a mark. So do all whose order is not known. An attempt with no
/// source file replaces none that has one.
pub fn rank(attempts: &mut [StudentAttempt], scheme: &Scheme, personal: Option<Timestamp>) {
    let kind = |attempt: &StudentAttempt| Kind {
        exercise: attempt.exercise(),
        has_source: attempt.source_digest.is_some(),
        is_late: lateness(attempt, scheme, personal).is_some(),
    };
    let mut latest: HashMap<Kind, Option<Timestamp>> = HashMap::new();
    for attempt in attempts
        .iter()
        .filter(|one| cost(one, scheme, personal).is_some())
    {
        let time = latest.entry(kind(attempt)).or_default();
        *time = attempt.time.max(*time);
    }
    for attempt in attempts {
        let Some(penalty) = cost(attempt, scheme, personal) else {
            attempt.status = AttemptStatus::TooLate;
            continue;
        };
        let own = kind(attempt);
        let is_older = attempt.time.is_some() && attempt.time < latest[&own];
        let has_source = |other: &Kind| other.exercise == own.exercise && other.has_source;
        let is_replaced = (!own.has_source && latest.keys().any(has_source))
            || (is_older && scheme.exercises[own.exercise].attempt_that_counts == Attempt::Latest);
        attempt.status = match is_replaced {
            true => AttemptStatus::Replaced,
            false => AttemptStatus::Candidate { penalty },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::marks::tests::{attempt, scheme};

    const DAY: i64 = 86_400;

    /// Times are in seconds after the deadline.
    fn statuses(
        times: &[i64],
        personal: Option<i64>,
        change: impl Fn(&mut Scheme),
    ) -> Vec<AttemptStatus> {
        let at = |seconds| Timestamp::from_second(seconds).unwrap();
        let days = |count: u64| Some(Duration::from_secs(count * DAY as u64));
        let late = LatePolicy {
            penalty: 0.25,
            per: days(1),
            until: days(2),
        };
        let mut scheme = Scheme {
            deadline: Some(at(0)),
            late: Some(late),
            ..scheme()
        };
        change(&mut scheme);
        let timed = |time: &i64| StudentAttempt {
            time: Some(at(*time)),
            ..attempt("a", 0.0)
        };
        let mut attempts: Vec<StudentAttempt> = times.iter().map(timed).collect();
        rank(&mut attempts, &scheme, personal.map(at));
        attempts.iter().map(|attempt| attempt.status).collect()
    }

    fn counts(penalty: f64) -> AttemptStatus {
        AttemptStatus::Candidate { penalty }
    }

    #[test]
    fn each_started_period_costs_the_penalty() {
        let best = |scheme: &mut Scheme| scheme.exercises[0].attempt_that_counts = Attempt::Best;
        assert_eq!(
            statuses(&[-9, 0, 1, DAY, DAY + 1, 2 * DAY, 2 * DAY + 1], None, best),
            [
                counts(0.0),
                counts(0.0),
                counts(0.25),
                counts(0.25),
                counts(0.5),
                counts(0.5),
                AttemptStatus::TooLate
            ]
        );
    }

    #[test]
    fn a_late_attempt_does_not_replace_one_in_time() {
        let expected = [
            AttemptStatus::Replaced,
            counts(0.0),
            AttemptStatus::Replaced,
            counts(0.25),
        ];
        assert_eq!(statuses(&[-9, -5, 3, 4], None, |_| {}), expected);
        let strict = |scheme: &mut Scheme| scheme.late = None;
        assert_eq!(
            statuses(&[-5, 3], None, strict),
            [counts(0.0), AttemptStatus::TooLate]
        );
        assert_eq!(
            statuses(&[-5, 3], Some(3), strict),
            [AttemptStatus::Replaced, counts(0.0)]
        );
    }
}
