//! The arithmetic of points.

use crate::model::Scoring;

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
