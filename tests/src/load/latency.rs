//! A histogram of waits, whose size does not grow with their number.

use std::time::Duration;

use crate::PATIENCE;

const BUCKET_MICROS: u128 = 10;

#[derive(Default)]
pub(super) struct Latencies {
    buckets: Vec<u32>,
    count: u64,
}

impl Latencies {
    pub(super) fn record(&mut self, wait: Duration) {
        let bucket = (wait.min(PATIENCE).as_micros() / BUCKET_MICROS) as usize;
        if self.buckets.len() <= bucket {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] += 1;
        self.count += 1;
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// The milliseconds within which `percent` of the waits ended, rounded up.
    pub(super) fn percentile_ms(&self, percent: u64) -> f64 {
        let wanted = (self.count * percent).div_ceil(100);
        let mut seen = 0;
        let last = self.buckets.iter().position(|&count| {
            seen += u64::from(count);
            seen >= wanted
        });
        last.map_or(0.0, |last| ((last as u128 + 1) * BUCKET_MICROS) as f64 / 1000.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_never_below_the_wait_that_it_names() {
        let mut latencies = Latencies::default();
        (1..=200).for_each(|ms| latencies.record(Duration::from_millis(ms)));
        let figures = [50, 99, 100].map(|percent| latencies.percentile_ms(percent));
        assert_eq!(figures, [100.01, 198.01, 200.01]);
    }
}
