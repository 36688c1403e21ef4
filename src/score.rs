//! The arithmetic of points.

use crate::model::{Assignment, RubricItem, Scoring, SubmissionResult};

/// Adds scores so that three thirds make one.
pub fn sum(scores: impl IntoIterator<Item = f64>) -> f64 {
    (scores.into_iter().sum::<f64>() * 1e9).round() / 1e9 + 0.0
}

/// Shares a group's points among its cases, in proportion to their own. Equally, if all have none.
pub fn share(points: f64, weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    let part = |weight: &f64| {
        if total > 0.0 {
            weight / total
        } else {
            1.0 / weights.len() as f64
        }
    };
    weights.iter().map(|weight| points * part(weight)).collect()
}

/// The share of its points that each case of a group earns, given the credit that it won alone.
pub fn earned(scoring: Scoring, credits: &[f64]) -> Vec<f64> {
    match scoring {
        Scoring::Each => credits.to_vec(),
        Scoring::All => vec![credits.iter().copied().fold(1.0, f64::min); credits.len()],
    }
}

/// 0 where there is nothing to be had.
pub fn ratio(points: f64, out_of: f64) -> f64 {
    if out_of > 0.0 { points / out_of } else { 0.0 }
}

/// An exercise's share of a mark.
pub struct Weighted {
    pub weight: f64,
    pub out_of: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} has a weight, but no points to earn it with")]
pub struct NoPointsToEarn(String);

impl Weighted {
    /// Without an assignment, an exercise weighs as many points as it has.
    pub fn new(
        name: &str,
        case_points: f64,
        rubric: &[RubricItem],
        assignment: Option<&Assignment>,
    ) -> Result<Self, NoPointsToEarn> {
        let out_of = case_points + sum(rubric.iter().map(|item| item.points));
        let mut weights = assignment.iter().flat_map(|rules| &rules.exercises);
        let weight = weights.find_map(|(own, weight)| (own == name).then_some(*weight));
        match weight.unwrap_or(out_of) {
            weight if weight > 0.0 && out_of == 0.0 => Err(NoPointsToEarn(name.into())),
            weight => Ok(Self { weight, out_of }),
        }
    }
}

/// What one point of each exercise adds to a mark out of `scale`, or else out of all the weights.
/// Weights are applied nowhere else.
pub fn point_worths(exercises: &[Weighted], scale: Option<f64>) -> Vec<f64> {
    let all: f64 = exercises.iter().map(|one| one.weight).sum();
    let factor = scale.map_or(1.0, |scale| ratio(scale, all));
    Vec::from_iter(
        exercises
            .iter()
            .map(|one| factor * ratio(one.weight, one.out_of)),
    )
}

/// Multiplies a result's and its cases' points by what a point is worth.
pub fn rescale(result: &mut SubmissionResult, worth: f64) {
    let cases = result.cases.iter_mut();
    let cases = cases.map(|case| (&mut case.score, &mut case.max_score));
    for (score, most) in cases.chain([(&mut result.score, &mut result.max_score)]) {
        (*score, *most) = (score.map(|score| score * worth), *most * worth);
    }
}

/// `None` if a fault of the judge left one of them without a score.
pub fn total(results: &[SubmissionResult]) -> Option<f64> {
    let scores: Option<Vec<f64>> = results.iter().map(|result| result.score).collect();
    scores.map(sum)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn shares_add_up_to_the_points(points in 0..1000u32, weights in prop::collection::vec(0..9u8, 1..60)) {
            let weights: Vec<f64> = weights.into_iter().map(f64::from).collect();
            prop_assert_eq!(sum(share(points.into(), &weights)), f64::from(points));
        }
    }

    #[test]
    fn one_failure_empties_an_all_or_nothing_group() {
        assert_eq!(earned(Scoring::All, &[1.0, 0.0, 1.0]), [0.0; 3]);
        assert_eq!(earned(Scoring::All, &[1.0, 0.5]), [0.5; 2]);
        assert_eq!(earned(Scoring::Each, &[1.0, 0.0]), [1.0, 0.0]);
    }
}
