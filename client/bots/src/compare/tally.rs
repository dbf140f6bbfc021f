//! The sums of a comparison. They are whole numbers, so the order of the matches cannot change them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ironwake_shared::game::Verdict;

/// How many standard deviations hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// The results so far.
pub(super) struct Tally {
    pub(super) rounds: Summary,
    /// An entry for each entrant.
    pub(super) scores: Vec<Score>,
}

#[derive(Clone, Default)]
pub(super) struct Score {
    pub(super) wins: u64,
    pub(super) losses: u64,
    pub(super) draws: u64,
    /// Empty in a game that keeps no score.
    pub(super) points: Summary,
    pub(super) missed_rounds: u64,
    pub(super) faults: u64,
    pub(super) move_nanos: Summary,
}

/// A summary of some numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) count: u64,
    sum: u128,
    squares: u128,
    pub(super) least: Option<u64>,
    pub(super) most: Option<u64>,
}

impl Tally {
    pub(super) fn new(entrants: usize) -> Self {
        Self { rounds: Summary::default(), scores: vec![Score::default(); entrants] }
    }
}

/// The tally that the workers share.
pub(super) fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Score {
    pub(super) fn record_match(&mut self, verdict: Verdict, points: Option<u32>) {
        points.into_iter().for_each(|points| self.points.add(points.into()));
        match verdict {
            Verdict::Win => self.wins += 1,
            Verdict::Loss => self.losses += 1,
            Verdict::Draw => self.draws += 1,
        }
    }

    pub(super) fn record_move(&mut self, took: Duration) {
        self.move_nanos.add(took.as_nanos().try_into().unwrap_or(u64::MAX));
    }
}

impl Summary {
    pub(super) fn add(&mut self, value: u64) {
        self.count += 1;
        self.sum += u128::from(value);
        self.squares = self.squares.saturating_add(u128::from(value).pow(2));
        self.least = Some(self.least.map_or(value, |least| least.min(value)));
        self.most = self.most.max(Some(value));
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// Student's 95% interval for the mean, which takes two numbers or more.
    pub(super) fn mean_interval(self) -> Option<[f64; 2]> {
        let (mean, count) = (self.mean().filter(|_| self.count > 1)?, self.count as f64);
        let variance = (self.squares as f64 - mean * self.sum as f64).max(0.0) / (count - 1.0);
        let margin = student(self.count - 1) * (variance / count).sqrt();
        Some([mean - margin, mean + margin])
    }
}

/// What stands in for [`Z`] when the deviation is itself estimated. The series is good to 0.01.
fn student(freedom: u64) -> f64 {
    match freedom {
        1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        _ => {
            let n = freedom as f64;
            Z + (2.372 + (2.823 + 2.556 / n) / n) / n
        }
    }
}

/// Wilson's 95% interval for a win rate, which holds up at few games and at rates near 0 or 1.
pub(super) fn interval(wins: u64, games: u64) -> [f64; 2] {
    let lower = |wins: f64, games: f64| {
        let margin = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        ((wins + Z * Z / 2.0 - margin) / (games + Z * Z)).max(0.0)
    };
    [lower(wins as f64, games as f64), 1.0 - lower((games - wins) as f64, games as f64)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        let rounded = |wins, games| interval(wins, games).map(|it| (it * 10_000.0).round());
        assert_eq!(rounded(50, 100), [4038.0, 5962.0]);
        assert_eq!(rounded(0, 10), [0.0, 2775.0]);
        assert_eq!(rounded(10, 10), [7225.0, 10_000.0]);
    }

    #[test]
    fn a_mean_has_students_interval() {
        let rounded = |values: &[u64]| {
            let mut summary = Summary::default();
            values.iter().for_each(|&value| summary.add(value));
            summary.mean_interval().map(|ends| ends.map(|end| (end * 100.0).round()))
        };
        assert_eq!(rounded(&[7]), None);
        assert_eq!(rounded(&[7, 7]), Some([700.0, 700.0]));
        assert_eq!(rounded(&[1, 2, 3]), Some([-48.0, 448.0]));
        assert_eq!(rounded(&[2, 4, 4, 4, 5, 5, 7, 9]), Some([321.0, 679.0]));
    }

    #[test]
    fn a_summary_has_its_least_mean_and_most() {
        let mut summary = Summary::default();
        assert_eq!(summary.mean(), None);
        [4, 9, 2].into_iter().for_each(|value| summary.add(value));
        assert_eq!((summary.least, summary.mean(), summary.most), (Some(2), Some(5.0), Some(9)));
    }
}
