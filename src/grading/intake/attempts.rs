//! Which attempts count, and what lateness costs.

use crate::grading::plan::{Handin, Scheme, Standing};
use crate::model::{Attempt, LatePolicy};
use jiff::Timestamp;
use std::collections::HashMap;
use std::time::Duration;

/// How long after the deadline it came. One that is only marked late is taken to be barely so.
fn lateness(handin: &Handin, scheme: &Scheme, personal: Option<Timestamp>) -> Option<Duration> {
    let deadline = personal.or(scheme.deadline)?;
    match handin.time {
        Some(time) => (time > deadline).then(|| time.duration_since(deadline).unsigned_abs()),
        None => (handin.marked_late && personal.is_none()).then_some(Duration::from_secs(1)),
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
pub fn cost(handin: &Handin, scheme: &Scheme, personal: Option<Timestamp>) -> Option<f64> {
    lateness(handin, scheme, personal).map_or(Some(0.0), |by| penalty(by, scheme.late))
}

/// Gives each of a student's handins its standing, an exercise at a time.
///
/// The latest attempt in time and the latest late one both stay candidates, so that trying again
/// after the deadline never lowers a mark. So do all whose order is not known. An attempt with no
/// source file replaces none that has one.
pub fn rank(handins: &mut [Handin], scheme: &Scheme, personal: Option<Timestamp>) {
    // Its part, whether it has a source and whether it is late; then its penalty.
    let assess = |handin: &Handin| {
        let late = lateness(handin, scheme, personal);
        let kind = (handin.work.part, handin.likeness.is_some(), late.is_some());
        Some((kind, cost(handin, scheme, personal)?))
    };
    let mut latest: HashMap<_, Option<Timestamp>> = HashMap::new();
    for handin in handins.iter() {
        if let Some((kind, _)) = assess(handin) {
            let time = latest.entry(kind).or_default();
            *time = handin.time.max(*time);
        }
    }
    for handin in handins {
        let Some((kind @ (part, has_source, _), penalty)) = assess(handin) else {
            handin.standing = Standing::TooLate;
            continue;
        };
        let is_older = handin.time.is_some() && handin.time < latest[&kind];
        let any_has_source = [false, true]
            .iter()
            .any(|late| latest.contains_key(&(part, true, *late)));
        let is_replaced = (any_has_source && !has_source)
            || (is_older && scheme.parts[part].attempt == Attempt::Latest);
        handin.standing = match is_replaced {
            true => Standing::Replaced,
            false => Standing::Candidate { penalty },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::marks::tests::{handin, scheme};

    const DAY: i64 = 86_400;

    /// Times are in seconds after the deadline.
    fn standings(
        times: &[i64],
        personal: Option<i64>,
        change: impl Fn(&mut Scheme),
    ) -> Vec<Standing> {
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
        let timed = |time: &i64| Handin {
            time: Some(at(*time)),
            ..handin("a", 0.0)
        };
        let mut handins: Vec<Handin> = times.iter().map(timed).collect();
        rank(&mut handins, &scheme, personal.map(at));
        handins.iter().map(|handin| handin.standing).collect()
    }

    fn counts(penalty: f64) -> Standing {
        Standing::Candidate { penalty }
    }

    #[test]
    fn each_started_period_costs_the_penalty() {
        let best = |scheme: &mut Scheme| scheme.parts[0].attempt = Attempt::Best;
        assert_eq!(
            standings(&[-9, 0, 1, DAY, DAY + 1, 2 * DAY, 2 * DAY + 1], None, best),
            [
                counts(0.0),
                counts(0.0),
                counts(0.25),
                counts(0.25),
                counts(0.5),
                counts(0.5),
                Standing::TooLate
            ]
        );
    }

    #[test]
    fn a_late_attempt_does_not_replace_one_in_time() {
        let expected = [
            Standing::Replaced,
            counts(0.0),
            Standing::Replaced,
            counts(0.25),
        ];
        assert_eq!(standings(&[-9, -5, 3, 4], None, |_| {}), expected);
        let strict = |scheme: &mut Scheme| scheme.late = None;
        assert_eq!(
            standings(&[-5, 3], None, strict),
            [counts(0.0), Standing::TooLate]
        );
        assert_eq!(
            standings(&[-5, 3], Some(3), strict),
            [Standing::Replaced, counts(0.0)]
        );
    }
}
