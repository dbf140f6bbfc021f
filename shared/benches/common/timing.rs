//! Timing by the wall clock.

use std::time::{Duration, Instant};

/// How often work is timed, since a thread may only have been waiting for a core.
pub(crate) const TRIES: usize = 3;

/// Does `work`, and adds how long it took to `times`.
pub(crate) fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    times.push(began.elapsed());
    result
}

/// The least time that `work` takes on any of `inputs`.
pub(crate) fn fastest<T, R>(
    inputs: impl IntoIterator<Item = T>,
    mut work: impl FnMut(&mut T) -> R,
) -> Duration {
    let mut times = Vec::new();
    inputs.into_iter().for_each(|mut input| drop(timed(&mut times, || work(&mut input))));
    times.into_iter().min().unwrap_or_default()
}

pub(crate) fn summary(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let Some(worst) = times.last() else { return "nothing was timed".to_owned() };
    let mean = times.iter().sum::<Duration>().div_f64(times.len() as f64);
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    format!("mean {mean:.1?}, median {median:.1?}, 99th percentile {p99:.1?}, worst {worst:.1?}")
}
