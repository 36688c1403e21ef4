
use super::*;
use crate::class::plan::{Criterion, Handin};
use crate::model::{Attempt, BuildNotes, Isolation};

fn result(score: Option<f64>) -> SubmissionResult {
    let build = BuildNotes {
        language: None,
        isolation: Isolation::Full,
        compiler: None,
        repairs: vec![],
        warnings: vec![],
        warning_count: 0,
    };
    SubmissionResult {
        exercise: "sum".into(),
        submission: String::new(),
        verdict: Verdict::WrongAnswer,
        score,
        max_score: 8.0,
        warning_penalty: 0.0,
        reading: None,
        build,
        groups: vec![],
        cases: vec![],
    }
}

/// `sum` has 8 points in cases and 2 for `style`, on a scale of 30.
pub fn scheme() -> Scheme {
    let part = Part {
        exercise: "sum".into(),
        title: None,
        weight: 2.0,
        attempt: Attempt::Latest,
        rubric: vec![Criterion {
            name: "style".into(),
            points: 2.0,
            description: None,
        }],
        absent: result(Some(0.0)),
        cases_digest: String::new(),
    };
    Scheme {
        title: None,
        assignment: None,
        parts: vec![part],
        scale: Some(30.0),
        rounding: None,
        deadline: None,
        offset: 0,
        late: None,
        reveal: false,
    }
}

/// The digest stands for its score; one that is no number, for a fault.
pub fn handin(digest: &str, penalty: f64) -> Handin {
    Handin {
        work: Work {
            part: 0,
            digest: digest.into(),
        },
        label: String::new(),
        time: None,
        marked_late: false,
        likeness: Some(digest.into()),
        standing: Standing::Candidate { penalty },
    }
}

fn total(scheme: &Scheme, handins: &[Handin]) -> Option<f64> {
    let student = Student {
        handins: handins.into(),
        ..Student::default()
    };
    let result_of = |work: &Work| Ok(result(work.digest.parse().ok()));
    mark(&student, scheme, &Entries::default(), result_of)
        .unwrap()
        .total
}

#[test]
fn the_candidate_that_earns_most_after_its_penalty_counts() {
    assert_eq!(
        total(&scheme(), &[handin("5", 0.0), handin("8", 0.25)]),
        Some(18.0)
    );
    assert_eq!(
        total(&scheme(), &[handin("5", 0.0), handin("8", 0.5)]),
        Some(15.0)
    );
    assert_eq!(total(&scheme(), &[]), Some(0.0));
}

#[test]
fn a_fault_leaves_no_mark() {
    assert_eq!(
        total(&scheme(), &[handin("fault", 0.0), handin("8", 0.0)]),
        None
    );
}

#[test]
fn weights_apply_to_shares() {
    let mut scheme = scheme();
    scheme.parts.push(Part {
        weight: 1.0,
        ..scheme.parts[0].clone()
    });
    assert_eq!(total(&scheme, &[handin("5", 0.0)]), Some(10.0));
    scheme.scale = None;
    assert_eq!(total(&scheme, &[handin("5", 0.0)]), Some(1.0));
}

#[test]
fn rounding_is_not_misled_by_floats() {
    let to = |value, step, mode| round(value, Some(Rounding { step, mode }));
    assert_eq!(to(17.25, 0.5, RoundingMode::Nearest), 17.5);
    assert_eq!(to(0.1 + 0.2, 0.1, RoundingMode::Up), 0.3);
    assert_eq!(to(0.7, 0.1, RoundingMode::Down), 0.7);
    assert_eq!(to(17.9, 1.0, RoundingMode::Down), 17.0);
}
