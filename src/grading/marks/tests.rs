use super::*;
use crate::grading::class::{AttemptStatus, Class, StudentAttempt};
use crate::grading::decisions::{Decisions, ManualPoints};
use crate::grading::scheme::{Criterion, SchemeExercise};
use crate::model::{Attempt, BuildNotes, Isolation, Topic};
use crate::platform::{Layout, SkippedUpload};
use proptest::prelude::*;

fn result(score: Option<f64>) -> SubmissionResult {
    let build = BuildNotes::blank(Isolation::Full);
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
    let exercise = SchemeExercise {
        name: "sum".into(),
        title: None,
        weight: 2.0,
        attempt_that_counts: Attempt::Latest,
        rubric: vec![Criterion {
            name: "style".into(),
            points: 2.0,
            description: None,
        }],
        empty_result: result(Some(0.0)),
        cases_digest: String::new(),
        code_endings: Default::default(),
        locate: Default::default(),
    };
    Scheme {
        exercises: vec![exercise],
        scale: Some(30.0),
        ..Scheme::default()
    }
}

pub fn class_of(students: Vec<Student>) -> Class {
    Class {
        scheme: scheme(),
        layout: Layout::Plain,
        students,
        flags: vec![],
        gradebook: None,
        strays: vec![],
        has_roster: false,
    }
}

/// The digest stands for its score; one that is no number, for a fault.
pub fn attempt(digest: &str, penalty: f64) -> StudentAttempt {
    StudentAttempt {
        submission: SubmissionId {
            exercise: 0,
            digest: digest.into(),
        },
        label: String::new(),
        time: None,
        marked_late: false,
        source_digest: Some(digest.into()),
        status: AttemptStatus::Candidate { penalty },
        upload: None,
        loose_files: None,
        handed_in: None,
        is_assigned: false,
    }
}

fn only(points: Decisions) -> Remarks {
    Remarks {
        points,
        ..Remarks::default()
    }
}

fn total(scheme: &Scheme, attempts: &[StudentAttempt]) -> Option<f64> {
    let student = Student {
        attempts: attempts.into(),
        ..Student::default()
    };
    let result_of = |submission: &SubmissionId| Ok(result(submission.digest.parse().ok()));
    mark(&student, scheme, &Remarks::default(), None, result_of)
        .unwrap()
        .total
}

#[test]
fn the_candidate_that_earns_most_after_its_penalty_counts() {
    assert_eq!(
        total(&scheme(), &[attempt("5", 0.0), attempt("8", 0.25)]),
        Some(18.0)
    );
    assert_eq!(
        total(&scheme(), &[attempt("5", 0.0), attempt("8", 0.5)]),
        Some(15.0)
    );
    assert_eq!(total(&scheme(), &[]), Some(0.0));
}

#[test]
fn a_fault_leaves_no_mark() {
    assert_eq!(
        total(&scheme(), &[attempt("fault", 0.0), attempt("8", 0.0)]),
        None
    );
}

#[test]
fn weights_apply_to_shares() {
    let mut scheme = scheme();
    scheme.exercises.push(SchemeExercise {
        weight: 1.0,
        ..scheme.exercises[0].clone()
    });
    assert_eq!(total(&scheme, &[attempt("5", 0.0)]), Some(10.0));
    scheme.scale = None;
    assert_eq!(total(&scheme, &[attempt("5", 0.0)]), Some(1.0));
}

#[test]
fn rounding_is_not_misled_by_floats() {
    let to = |value, step, mode| round(value, Some(Rounding { step, mode }));
    assert_eq!(to(17.25, 0.5, RoundingMode::Nearest), 17.5);
    assert_eq!(to(0.1 + 0.2, 0.1, RoundingMode::Up), 0.3);
    assert_eq!(to(0.7, 0.1, RoundingMode::Down), 0.7);
    assert_eq!(to(17.9, 1.0, RoundingMode::Down), 17.0);
}

#[test]
fn a_mark_is_held_where_what_was_left_out_could_have_raised_it() {
    let at = |second| jiff::Timestamp::from_second(second).ok();
    for (verdict, label, second, is_held) in [
        (Verdict::Accepted, "other", 9, false),
        (Verdict::WrongAnswer, "other", 9, true),
        (Verdict::WrongAnswer, "other", 1, false),
        (Verdict::WrongAnswer, "", 5, false),
        (Verdict::CompileError, "", 5, true),
        (Verdict::Missing, "", 5, true),
    ] {
        let student = Student {
            attempts: vec![StudentAttempt {
                time: at(5),
                ..attempt("0", 0.0)
            }],
            skipped_uploads: vec![SkippedUpload {
                exercise: None,
                label: label.into(),
                time: at(second),
            }],
            ..Student::default()
        };
        let result_of = |_: &SubmissionId| {
            Ok(SubmissionResult {
                verdict,
                ..result(Some(0.0))
            })
        };
        let mark = mark(&student, &scheme(), &Remarks::default(), None, result_of).unwrap();
        assert_eq!(mark.is_held(), is_held, "{verdict} {label} {second}");
    }
}

#[test]
fn a_hold_lasts_until_a_person_sets_the_points_that_it_covers() {
    let mut scheme = scheme();
    scheme.exercises.push(scheme.exercises[0].clone());
    for (exercise, set, is_held) in [
        (None, &[][..], true),
        (None, &[Item::Exercise(0)], true),
        (None, &[Item::Exercise(0), Item::Exercise(1)], false),
        (None, &[Item::Total], false),
        (Some(1), &[Item::Exercise(0)], true),
        (Some(1), &[Item::Exercise(1)], false),
    ] {
        let student = Student {
            holds: vec![Hold {
                exercise,
                cause: HoldCause::Owner,
                message: crate::model::msg!("hold-vanished"),
            }],
            ..Student::default()
        };
        let entry = ManualPoints {
            points: 1.0,
            reason: "seen".into(),
            by: None,
        };
        let decisions = set.iter().map(|item| (*item, entry.clone())).collect();
        let mark = mark(
            &student,
            &scheme,
            &only(decisions),
            None,
            |_| unreachable!(),
        )
        .unwrap();
        assert_eq!(mark.is_provisional(), is_held, "{exercise:?} {set:?}");
        let flags = mark.student.flags.iter();
        let held = flags.filter(|flag| flag.topic == Topic::Held);
        assert_eq!(held.count(), usize::from(is_held), "{exercise:?} {set:?}");
    }
}

/// An exercise's weight, its style's points, and each attempt's score and penalty in percent.
fn any_exercise() -> impl Strategy<Value = (u32, u32, Vec<(u32, u32)>)> {
    let attempts = prop::collection::vec((0..=8u32, 0..=100u32), 1..4);
    (1..10u32, 0..=2u32, attempts)
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// Against the same sum in whole numbers.
    #[test]
    fn marks_add_up(
        exercises in prop::collection::vec(any_exercise(), 1..5),
        scale in 1..=110u32,
        mode in prop::sample::select(vec![RoundingMode::Down, RoundingMode::Nearest, RoundingMode::Up]),
    ) {
        let (mut scheme, mut student, mut decisions) = (scheme(), Student::default(), Decisions::default());
        let model = scheme.exercises.remove(0);
        (scheme.scale, scheme.rounding) = (Some(scale.into()), Some(Rounding { step: 0.5, mode }));
        let (mut earned, mut most) = (0, 0);
        for (exercise, (weight, style, attempts)) in exercises.into_iter().enumerate() {
            scheme.exercises.push(SchemeExercise { weight: weight.into(), ..model.clone() });
            let entry = ManualPoints { points: style.into(), reason: String::new(), by: None };
            decisions.insert(Item::Rubric { exercise, criterion: 0 }, entry);
            for (score, penalty) in &attempts {
                let mut own = attempt(&score.to_string(), f64::from(*penalty) / 100.0);
                own.submission.exercise = exercise;
                student.attempts.push(own);
            }
            let hundredths = attempts.iter().map(|(score, penalty)| (score + style) * (100 - penalty));
            earned += weight * hundredths.max().unwrap();
            most += weight * 1000;
        }
        let halves = match mode {
            RoundingMode::Down => 2 * scale * earned / most,
            RoundingMode::Nearest => (4 * scale * earned + most) / (2 * most),
            RoundingMode::Up => (2 * scale * earned).div_ceil(most),
        };
        let result_of = |submission: &SubmissionId| Ok(result(submission.digest.parse().ok()));
        let mark = mark(&student, &scheme, &only(decisions), None, result_of).unwrap();
        prop_assert_eq!(mark.total, Some(f64::from(halves) / 2.0));
        prop_assert!(!mark.is_provisional());
    }
}
