//! From findings to points. Nothing runs here, so changing points costs nothing.

use crate::course::{Case, Exercise};
use crate::model::{
    CaseResult, Findings, GroupResult, Judgement, Scoring, SubmissionResult, Verdict,
};
use crate::score;

/// Scores the cases that were judged, under the one reading that suits the submission best.
pub fn mark(exercise: &Exercise, submission: &str, findings: &Findings) -> SubmissionResult {
    let under_each = (0..exercise.reading_count())
        .rev()
        .map(|reading| mark_under(exercise, submission, findings, reading));
    // A fault under any reading leaves the best one unknown.
    let merit = |result: &SubmissionResult| {
        (
            result.score.unwrap_or(f64::INFINITY),
            result
                .cases
                .iter()
                .filter(|case| case.judgement.passed())
                .count(),
        )
    };
    let best = under_each.max_by(|a, b| {
        merit(a)
            .partial_cmp(&merit(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    best.unwrap_or_else(|| mark_under(exercise, submission, findings, 0))
}

pub fn mark_under(
    exercise: &Exercise,
    submission: &str,
    findings: &Findings,
    reading: usize,
) -> SubmissionResult {
    let judged = exercise.cases.iter().filter_map(|case| {
        let judgements = findings.cases.get(&case.name)?;
        Some((case, judgements.get(reading).or(judgements.first())?))
    });
    let judged: Vec<(&Case, &Judgement)> = judged.collect();
    let mut cases: Vec<CaseResult> = judged
        .iter()
        .map(|(case, judgement)| unscored(exercise, case, judgement))
        .collect();
    let (mut groups, mut penalties) = (Vec::new(), Vec::new());
    let declared = exercise
        .groups
        .iter()
        .enumerate()
        .map(|(at, group)| (Some(at), Some(group.name.clone()), group.scoring));
    for (group, name, scoring) in [(None, None, Scoring::Each)].into_iter().chain(declared) {
        let members: Vec<usize> = (0..judged.len())
            .filter(|&at| judged[at].0.group == group)
            .collect();
        let group_points = score::sum(
            exercise
                .cases
                .iter()
                .filter(|case| case.group == group)
                .map(|case| case.points),
        );
        // Where the worst case decides, a checker's points are out of the whole group's.
        let out_of = |case: &Case| {
            if scoring == Scoring::All {
                group_points
            } else {
                case.points
            }
        };
        let judged_members = members.iter().map(|&at| judged[at]);
        let credits: Vec<f64> = match group.and_then(|at| exercise.groups[at].scores_out_of) {
            None => judged_members
                .map(|(case, judgement)| credit(judgement, out_of(case)))
                .collect(),
            Some(most) if scoring == Scoring::All => judged_members
                .map(|(_, judgement)| credit(judgement, most))
                .collect(),
            Some(most) => pooled_credits(judged_members, most, group_points),
        };
        let has_fault = members
            .iter()
            .any(|&at| judged[at].1.verdict == Verdict::JudgeError);
        for (&at, share) in members.iter().zip(score::earned(scoring, &credits)) {
            let (case, judgement) = judged[at];
            let penalty = if judgement.warned {
                case.points * share * case.settings.warning_penalty
            } else {
                0.0
            };
            let is_unknown =
                judgement.verdict == Verdict::JudgeError || (has_fault && scoring == Scoring::All);
            cases[at].score = (!is_unknown).then_some(case.points * share - penalty);
            penalties.push(penalty);
        }
        if !members.is_empty() {
            let score = total(members.iter().map(|&at| &cases[at]));
            groups.push(GroupResult {
                name,
                scoring,
                score,
                max_score: score::sum(members.iter().map(|&at| cases[at].max_score)),
            });
        }
    }
    let verdicts = || cases.iter().map(|case| case.judgement.verdict);
    let failure = verdicts()
        .find(|&verdict| verdict == Verdict::JudgeError)
        .or_else(|| verdicts().find(|&verdict| verdict != Verdict::Accepted));
    SubmissionResult {
        exercise: exercise.name.clone(),
        submission: submission.to_owned(),
        verdict: failure.unwrap_or(Verdict::Accepted),
        score: total(cases.iter()),
        max_score: score::sum(cases.iter().map(|case| case.max_score)),
        warning_penalty: score::sum(penalties),
        reading: exercise
            .readings
            .get(reading)
            .map(|reading| reading.name.clone()),
        build: findings.build.clone(),
        groups,
        cases,
    }
}

fn credit(judgement: &Judgement, out_of: f64) -> f64 {
    match judgement.points {
        Some(points) if out_of > 0.0 => (points / out_of).min(1.0),
        _ => judgement.credit,
    }
}

/// Where scores count only together, a case may earn more than its own points, but not the group.
fn pooled_credits<'a>(
    members: impl Iterator<Item = (&'a Case, &'a Judgement)> + Clone,
    out_of: f64,
    group_points: f64,
) -> Vec<f64> {
    let earned = |(case, judgement): (&Case, &Judgement)| match judgement.points {
        Some(score) => score / out_of * group_points,
        None => judgement.credit * case.points,
    };
    let excess = (members.clone().map(earned).sum::<f64>() / group_points).max(1.0);
    let credit = |member: (&Case, &Judgement)| match member.0.points {
        0.0 => 0.0,
        points => earned(member) / excess / points,
    };
    members.map(credit).collect()
}

fn total<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> Option<f64> {
    cases
        .map(|case| case.score)
        .collect::<Option<Vec<f64>>>()
        .map(score::sum)
}

fn unscored(exercise: &Exercise, case: &Case, judgement: &Judgement) -> CaseResult {
    CaseResult {
        name: case.name.clone(),
        group: case.group.map(|at| exercise.groups[at].name.clone()),
        hidden: case.settings.hidden,
        hint: case
            .settings
            .hint
            .clone()
            .filter(|_| judgement.wants_hint()),
        score: None,
        max_score: case.points,
        judgement: judgement.clone(),
    }
}
