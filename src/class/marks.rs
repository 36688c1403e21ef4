//! From results to a student's mark, keeping every step for whoever asks why.

use super::error::Result;
use super::overrides::{Entries, Entry};
use super::plan::{Part, Scheme, Standing, Student, Topic, Work};
use crate::model::{Rounding, RoundingMode, SubmissionResult, Verdict, msg};
use crate::{score, text};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// With the flags that marking adds.
    pub student: Student,
    /// In the scheme's order.
    pub parts: Vec<PartMark>,
    /// Weighted and scaled, but not yet rounded or overridden.
    pub exact: Option<f64>,
    pub set_by_hand: Option<Entry>,
    /// `None` after a fault of the judge.
    pub total: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PartMark {
    /// The student's handin that counts.
    pub handin: Option<usize>,
    pub result: SubmissionResult,
    /// In the order of the part's rubric; `None` until it is scored.
    pub rubric: Vec<Option<Entry>>,
    /// The share that lateness costs, from 0 to 1.
    pub penalty: f64,
    pub set_by_hand: Option<Entry>,
    pub points: Option<f64>,
}

impl Mark {
    /// Whether rubric items that are not scored yet count as 0 in it.
    pub fn is_provisional(&self) -> bool {
        self.set_by_hand.is_none() && self.parts.iter().any(PartMark::awaits_rubric)
    }

    pub fn work(&self, part: usize) -> Option<&Work> {
        Some(
            &self
                .student
                .handins
                .get(self.parts.get(part)?.handin?)?
                .work,
        )
    }
}

impl PartMark {
    pub fn awaits_rubric(&self) -> bool {
        self.handin.is_some() && self.set_by_hand.is_none() && self.rubric.contains(&None)
    }

    /// The cases' and the rubric's points, before lateness.
    pub fn earned(&self) -> Option<f64> {
        let rubric = self.rubric.iter().flatten().map(|entry| entry.points);
        Some(score::sum(rubric.chain([self.result.score?])))
    }

    fn after_penalty(&self) -> Option<f64> {
        Some(score::sum([self.earned()? * (1.0 - self.penalty)]))
    }

    pub fn was_built(&self) -> bool {
        !matches!(
            self.result.verdict,
            Verdict::CompileError | Verdict::Missing | Verdict::JudgeError
        )
    }
}

pub fn mark(
    student: &Student,
    scheme: &Scheme,
    entries: &Entries,
    result_of: impl Fn(&Work) -> Result<SubmissionResult>,
) -> Result<Mark> {
    let parts =
        (0..scheme.parts.len()).map(|part| mark_part(student, scheme, part, entries, &result_of));
    let parts: Vec<PartMark> = parts.collect::<Result<_>>()?;
    let weighted = parts
        .iter()
        .zip(&scheme.parts)
        .map(|(mark, part)| Some(ratio(mark.points?, part.out_of()) * part.weight));
    let exact = weighted
        .sum::<Option<f64>>()
        .map(|sum| score::sum([ratio(sum, scheme.weights()) * scheme.out_of()]));
    let set_by_hand = entries.total().cloned();
    let rounded = exact.map(|exact| round(exact, scheme.rounding).min(scheme.out_of()));
    let total = set_by_hand.as_ref().map(|entry| entry.points).or(rounded);
    let mut mark = Mark {
        student: student.clone(),
        parts,
        exact,
        set_by_hand,
        total,
    };
    add_flags(&mut mark, scheme);
    Ok(mark)
}

/// 0 where there is nothing to be had.
pub fn ratio(points: f64, out_of: f64) -> f64 {
    if out_of > 0.0 { points / out_of } else { 0.0 }
}

fn mark_part(
    student: &Student,
    scheme: &Scheme,
    part: usize,
    entries: &Entries,
    result_of: impl Fn(&Work) -> Result<SubmissionResult>,
) -> Result<PartMark> {
    let Part { absent, rubric, .. } = &scheme.parts[part];
    let attempt = |handin, result, penalty| PartMark {
        handin,
        result,
        rubric: (0..rubric.len())
            .map(|item| entries.rubric(part, item).cloned())
            .collect(),
        penalty,
        set_by_hand: entries.exercise(part).cloned(),
        points: None,
    };
    let mut candidates = Vec::new();
    for (at, handin) in student
        .handins
        .iter()
        .enumerate()
        .filter(|(_, handin)| handin.work.part == part)
    {
        if let Standing::Candidate { penalty } = handin.standing {
            let submission = handin.label.clone();
            candidates.push(attempt(
                Some(at),
                SubmissionResult {
                    submission,
                    ..result_of(&handin.work)?
                },
                penalty,
            ));
        }
    }
    // An attempt that could not be judged may be the best one, so it leaves the mark open.
    let worth = |mark: &PartMark| (mark.after_penalty().unwrap_or(f64::INFINITY), -mark.penalty);
    let best = candidates.into_iter().reduce(|best, next| {
        if worth(&next) >= worth(&best) {
            next
        } else {
            best
        }
    });
    let mut mark = best.unwrap_or_else(|| attempt(None, absent.clone(), 0.0));
    mark.points = mark
        .set_by_hand
        .as_ref()
        .map(|entry| entry.points)
        .or(mark.after_penalty());
    Ok(mark)
}

fn round(value: f64, rounding: Option<Rounding>) -> f64 {
    let Some(Rounding { step, mode }) = rounding else {
        return value;
    };
    // 17.999999999 is 18, and must not be rounded down to 17.
    let steps = (value / step * 1e6).round() / 1e6;
    let whole = match mode {
        RoundingMode::Nearest => steps.round(),
        RoundingMode::Up => steps.ceil(),
        RoundingMode::Down => steps.floor(),
    };
    score::sum([whole * step])
}

fn add_flags(mark: &mut Mark, scheme: &Scheme) {
    let Student { flags, handins, .. } = &mut mark.student;
    let overridden = |item: &str, entry: &Entry| {
        let (points, reason) = (text::points(entry.points), text::clip(&entry.reason, 200));
        Topic::Overridden.flag(msg!(
            "class-overridden",
            item = item,
            points = points,
            reason = reason
        ))
    };
    flags.extend(
        mark.set_by_hand
            .iter()
            .map(|entry| overridden("total", entry)),
    );
    for (own, part) in mark.parts.iter().zip(&scheme.parts) {
        let exercise = &part.exercise;
        flags.extend(
            own.set_by_hand
                .iter()
                .map(|entry| overridden(exercise, entry)),
        );
        let Some(handin) = own.handin.map(|at| &handins[at]) else {
            continue;
        };
        let cases = || own.result.cases.iter().map(|case| &case.judgement);
        let cause = cases()
            .find(|case| case.verdict == own.result.verdict)
            .and_then(|case| case.message.clone());
        let topic = match own.result.verdict {
            Verdict::JudgeError => Some(Topic::Fault),
            Verdict::Missing => Some(Topic::NoProgram),
            _ => None,
        };
        flags.extend(
            topic
                .zip(cause)
                .map(|(topic, cause)| topic.flag(cause).about(exercise)),
        );
        let choices = own
            .result
            .build
            .repairs
            .iter()
            .filter(|repair| repair.id == "repair-chosen");
        flags.extend(choices.map(|choice| Topic::Chosen.flag(choice.clone()).about(exercise)));
        if own.was_built() && cases().all(|case| !case.passed() && case.credit == 0.0) {
            flags.push(Topic::FailsAll.flag(msg!("class-fails-all", exercise = exercise)));
        }
        if let (true, Some(time)) = (own.penalty > 0.0, handin.time) {
            let (time, penalty) = (scheme.show_time(time), text::points(own.penalty * 100.0));
            flags.push(Topic::Late.flag(msg!(
                "class-late",
                exercise = exercise,
                time = time,
                penalty = penalty
            )));
        }
        if own.awaits_rubric() && mark.set_by_hand.is_none() {
            flags.push(Topic::Unscored.flag(msg!("class-unscored", exercise = exercise)));
        }
    }
    flags.sort_by_key(|flag| flag.topic);
}

#[cfg(test)]
pub mod tests {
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
}
