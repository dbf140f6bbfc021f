//! Holds measurements to bounds, allowing for the size of their samples.
//!
//! A bound is missed when the whole 99.9% confidence interval lies outside it. So chance alone
//! fails about one check in a thousand at most, and a larger sample catches a smaller miss.

use std::fmt;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::Duration;

/// The standard deviations that leave 0.1% of a normal distribution in its two tails.
const Z: f64 = 3.29;
/// The fewest values whose mean is taken to be normally distributed.
const FEWEST_FOR_A_MEAN: usize = 30;

/// A measured figure, and the confidence interval of the true one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// A figure that is not a sample of anything.
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// The percentage of `trials` that were `hits`, with Wilson's interval.
    pub(crate) fn percentage(hits: f64, trials: f64) -> Self {
        let (share, weight) = (hits / trials, Z * Z / trials);
        let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        let [low, high] = [-spread, spread]
            .map(|by| (100.0 * (share + weight / 2.0 + by) / (1.0 + weight)).clamp(0.0, 100.0));
        Self { value: 100.0 * share, low, high }
    }

    /// The percentage of `times` that are over `limit`. They come in groups of `correlated` that
    /// rise and fall together, and each group counts as one trial.
    pub(crate) fn percentage_over(limit: Duration, times: &[Duration], correlated: usize) -> Self {
        let over = times.iter().filter(|&&time| time > limit).count();
        Self::percentage(over as f64 / correlated as f64, times.len() as f64 / correlated as f64)
    }

    /// The mean of `sample`.
    pub(crate) fn mean(sample: &[f64]) -> Self {
        let count = sample.len() as f64;
        let value = sample.iter().sum::<f64>() / count;
        let variance = sample.iter().map(|it| (it - value).powi(2)).sum::<f64>() / (count - 1.0);
        let is_enough = sample.len() >= FEWEST_FOR_A_MEAN;
        let spread = if is_enough { Z * (variance / count).sqrt() } else { f64::INFINITY };
        Self { value, low: value - spread, high: value + spread }
    }

    pub(crate) fn against(self, bound: &RangeInclusive<f64>) -> Finding {
        if self.value.is_nan() || self.high < *bound.start() || self.low > *bound.end() {
            Finding::Missed
        } else if bound.contains(&self.low) && bound.contains(&self.high) {
            Finding::Met
        } else {
            Finding::WithinChance
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, low, high } = self;
        write!(f, "{value:.2}")?;
        if low < high { write!(f, " ({low:.2} to {high:.2})") } else { Ok(()) }
    }
}

/// What a sample shows about a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finding {
    Met,
    /// The interval overlaps the bound, so the sample does not contradict it.
    WithinChance,
    /// The interval lies outside the bound, or nothing was measured.
    Missed,
}

/// The findings of one run.
#[derive(Default)]
pub(crate) struct Checks(Vec<Finding>);

impl Checks {
    /// Holds `estimate` to `bound`, and prints the finding.
    pub(crate) fn check(&mut self, what: &str, estimate: Estimate, bound: RangeInclusive<f64>) {
        let finding = estimate.against(&bound);
        let word = match finding {
            Finding::Met => "met",
            Finding::WithinChance => "within chance",
            Finding::Missed => "MISSED",
        };
        println!("    {what}: {estimate}; bound {} to {}: {word}", bound.start(), bound.end());
        self.0.push(finding);
    }

    /// Holds the given percentile of `times`, in groups of `correlated`, to `limit`.
    pub(crate) fn check_percentile(
        &mut self,
        percentile: u8,
        limit: Duration,
        times: &[Duration],
        correlated: usize,
    ) {
        let over = Estimate::percentage_over(limit, times, correlated);
        self.check(&format!("% over {limit:?}"), over, 0.0..=f64::from(100 - percentile));
    }

    /// Prints the totals. A run fails if it missed a bound, or checked none.
    pub(crate) fn finish(self) -> ExitCode {
        let missed = self.0.iter().filter(|&&finding| finding == Finding::Missed).count();
        println!("Bounds checked: {}, missed: {missed}", self.0.len());
        if missed == 0 && !self.0.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
