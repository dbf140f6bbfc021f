//! The sums of a comparison. They are whole numbers, so the order of the matches cannot change them.

use std::time::Duration;

use ironwake_shared::game::Verdict;

/// How many standard deviations hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// The results of some matches.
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

    pub(super) fn merge(&mut self, other: &Self) {
        self.rounds.merge(other.rounds);
        for (score, other) in self.scores.iter_mut().zip(&other.scores) {
            score.wins += other.wins;
            score.losses += other.losses;
            score.draws += other.draws;
            score.points.merge(other.points);
            score.missed_rounds += other.missed_rounds;
            score.faults += other.faults;
            score.move_nanos.merge(other.move_nanos);
        }
    }
}

impl Score {
    pub(super) fn count(&mut self, verdict: Verdict) {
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
        let sum = u128::from(value);
        self.merge(Self {
            count: 1,
            sum,
            squares: sum * sum,
            least: Some(value),
            most: Some(value),
        });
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

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
        self.least = self.least.into_iter().chain(other.least).min();
        self.most = self.most.max(other.most);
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
    fn an_empty_spread_changes_no_other() {
        let mut summary = Summary::default();
        assert_eq!(summary.mean(), None);
        [4, 9, 2].into_iter().for_each(|value| summary.add(value));
        summary.merge(Summary::default());
        assert_eq!((summary.least, summary.mean(), summary.most), (Some(2), Some(5.0), Some(9)));
    }
}
