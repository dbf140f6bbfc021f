//! How long a large server lets inputs gather between turns. A turn and its commit cost as much as
//! several rounds, so the busier the server is, the more it gains by sharing them.

use std::time::Duration;

use tokio::time::Instant;

/// With fewer connections than this, nobody ever waits.
const MANY_CONNECTIONS: usize = 500;
/// The gap grows with the load up to the longest, which is for this many inputs a second.
const FULL_LOAD: f64 = 16_000.0;
const LONGEST_GAP: Duration = Duration::from_millis(8);

pub(super) struct Pacing {
    /// Inputs a second, as a moving average.
    load: f64,
    last_turn: Instant,
}

impl Pacing {
    pub(super) fn new(now: Instant) -> Self {
        Self { load: 0.0, last_turn: now }
    }

    /// Counts a turn that began at `now`, and gives the time for the next if that is to wait.
    pub(super) fn next_turn(
        &mut self,
        now: Instant,
        inputs: usize,
        connections: usize,
    ) -> Option<Instant> {
        let elapsed = now - std::mem::replace(&mut self.last_turn, now);
        self.load = self.load * (-elapsed.as_secs_f64()).exp() + inputs as f64;
        let load = self.load.min(FULL_LOAD);
        // Squared, so that latency is given up only near the limit of a core.
        let gap = LONGEST_GAP.mul_f64((load / FULL_LOAD).powi(2));
        // Far more than a gap brings is a burst, and the rest of it is already on its way.
        let is_burst = inputs as f64 >= 2.0 * load * gap.as_secs_f64();
        (connections >= MANY_CONNECTIONS && !is_burst).then(|| now + gap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_follows_the_load_and_spares_a_burst_and_a_small_server() {
        let (mut pacing, mut now) = (Pacing::new(Instant::now()), Instant::now());
        for (inputs_a_second, gap_ms) in [(8000, 2), (90_000, 8), (12_000, 4)] {
            for _ in 0..10_000 {
                now += Duration::from_millis(1);
                assert_eq!(pacing.next_turn(now, inputs_a_second / 1000, 499), None);
            }
            assert_eq!(
                pacing.next_turn(now, 1, 500).map(|at| (at - now).as_millis()),
                Some(gap_ms)
            );
            assert_eq!(pacing.next_turn(now, 256, 500), None);
        }
    }
}
