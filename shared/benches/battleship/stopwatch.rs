//! The time that moves take.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

/// Times by the wall clock, in microseconds.
#[derive(Default)]
pub(crate) struct Stopwatch {
    times: Vec<f32>,
    /// The slowest move, when each is given the best of up to four tries. On a busy machine the
    /// slowest single try only measures how long the process was kept waiting.
    worst_retried: f32,
}

impl Stopwatch {
    /// Times `play`. If it seems the slowest yet, `replay` does the same work over again.
    pub(crate) fn time<T>(&mut self, play: impl FnOnce() -> T, replay: impl Fn() -> T) -> T {
        let (result, time) = timed(play);
        self.times.push(time);
        if time > self.worst_retried {
            let best = (0..3).map(|_| timed(&replay).1).fold(time, f32::min);
            self.worst_retried = self.worst_retried.max(best);
        }
        result
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f32) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f32() * 1e6)
}

impl fmt::Display for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut times = self.times.clone();
        times.sort_unstable_by(f32::total_cmp);
        let Some(worst) = times.last() else { return f.write_str("no moves") };
        let mean = times.iter().copied().map(f64::from).sum::<f64>() / times.len() as f64;
        let (p99, retried) = (times[times.len() * 99 / 100], self.worst_retried);
        write!(
            f,
            "µs a move: mean {mean:.1}, p99 {p99:.1}, worst {worst:.0} ({retried:.0} retried)"
        )
    }
}
