//! Ratings from a round robin: the Bradley-Terry model, on Elo's scale.

use serde::Serialize;

const MEAN: f64 = 1500.0;
/// Elo points to one natural log of the odds.
const POINTS: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard errors to each side of a 95% interval.
const SPREAD: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub rating: f64,
    pub low: f64,
    pub high: f64,
}

/// `scores[a][b]` is what `a` took from `b`: 1 for a win and a half for a draw. Each pair is given one more
/// draw, so that an entrant who won everything has a finite rating.
pub fn rate(scores: &[Vec<f64>]) -> Vec<Rating> {
    let (count, even) = (scores.len(), 1.0 / scores.len() as f64);
    let mut strengths = vec![0.0; count];
    let mut covariance = Vec::new();
    // Newton's method finds the likeliest ratings. The `even` share pins the mean, which the results leave free.
    for _ in 0..50 {
        let (mut slope, mut information) = (vec![0.0; count], vec![vec![even; count]; count]);
        for (a, b) in (0..count).flat_map(|a| (0..count).filter(move |&b| b != a).map(move |b| (a, b))) {
            let games = scores[a][b] + scores[b][a] + 1.0;
            let chance = 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
            slope[a] += scores[a][b] + 0.5 - games * chance;
            information[a][a] += games * chance * (1.0 - chance);
            information[a][b] -= games * chance * (1.0 - chance);
        }
        covariance = inverse(information);
        for (strength, row) in strengths.iter_mut().zip(&covariance) {
            *strength += row.iter().zip(&slope).map(|(a, b)| a * b).sum::<f64>();
        }
    }
    let rating = |(index, strength): (usize, &f64)| {
        let margin = SPREAD * (covariance[index][index] - even).max(0.0).sqrt();
        let [rating, low, high] = [0.0, -margin, margin].map(|it| (MEAN + POINTS * (strength + it)).round());
        Rating { rating, low, high }
    };
    strengths.iter().enumerate().map(rating).collect()
}

/// Inverts a matrix in place, by Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..rows.len() {
        let divisor = std::mem::replace(&mut rows[pivot][pivot], 1.0);
        let unit: Vec<f64> = rows[pivot].iter().map(|it| it / divisor).collect();
        for row in &mut rows {
            let factor = std::mem::take(&mut row[pivot]);
            for (it, unit) in row.iter_mut().zip(&unit) {
                *it -= factor * unit;
            }
        }
        rows[pivot] = unit;
    }
    rows
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn three_to_one_is_191_points_and_a_clean_sweep_is_finite() {
        let [first, second] = rate(&[vec![0.0, 74.5], vec![24.5, 0.0]])[..] else { panic!() };
        assert_eq!((first.rating, second.rating, first.high), (1595.0, 1405.0, 1635.0));
        let sweep = rate(&[vec![0.0, 1e6, 1e6], vec![0.0, 0.0, 1e6], vec![0.0; 3]]);
        assert!(sweep[0].high.is_finite() && sweep.is_sorted_by(|a, b| a.rating > b.rating));
    }

    #[test]
    fn the_interval_holds_the_true_rating_95_times_in_100() {
        let (truth, mut random) = ([1700.0, 1520.0, 1430.0, 1350.0], crate::math::Random::seed_from_u64(1));
        let mut held = 0;
        for _ in 0..250 {
            let mut scores = vec![vec![0.0; 4]; 4];
            for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].repeat(24) {
                let first_wins = random.random_bool(1.0 / (1.0 + libm::pow(10.0, (truth[b] - truth[a]) / 400.0)));
                *(if first_wins { &mut scores[a][b] } else { &mut scores[b][a] }) += 1.0;
            }
            held += rate(&scores).iter().zip(truth).filter(|(it, truth)| (it.low..=it.high).contains(truth)).count();
        }
        assert!((930..975).contains(&held), "{held}");
    }
}
