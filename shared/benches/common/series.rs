//! Playing many matches, and counting their results.

use std::num::NonZero;
use std::thread;

use ironwake_shared::game::Verdict;

use super::bounds::Estimate;

/// Plays matches 0 to `count - 1` on every core. The results come in no particular order.
pub(crate) fn on_every_core<T: Send>(count: u32, play: impl Fn(u32) -> T + Sync) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let share = |core| (0..count).skip(core).step_by(cores).map(&play).collect::<Vec<_>>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|core| scope.spawn(move || share(core))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no panic")).collect()
    })
}

/// One player's results.
#[derive(Clone, Copy, Default)]
pub(crate) struct Results {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

impl Results {
    pub(crate) fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Win => self.won += 1,
            Verdict::Draw => self.drawn += 1,
            Verdict::Loss => self.lost += 1,
        }
    }

    /// The percentage won. A draw is no win, but between equals it favours neither seat.
    pub(crate) fn score(self, is_mirror: bool) -> Estimate {
        let Self { won, drawn, lost } = self;
        let for_draws = if is_mirror { f64::from(drawn) / 2.0 } else { 0.0 };
        Estimate::percentage(f64::from(won) + for_draws, f64::from(won + drawn + lost))
    }
}
