//! Playing matches through the real rules and views, and counting their results.

use std::num::NonZero;
use std::{fmt, thread};

use ironwake_shared::game::{Game, Opening, Role, Settings, Verdict};
use ironwake_shared::{Dice, Seat};

use super::bounds::Estimate;

pub(crate) fn start<G: Game>(choices: &[(&str, &str)], first: Seat, dice: &mut Dice) -> G::State {
    let settings = Settings::chosen(&G::INFO, choices.iter().copied()).expect("valid settings");
    G::start(&settings, Opening { dice: Dice::new(dice.seed()), first })
}

/// The orders that `ask` gives for each seat that must act, which must be legal.
pub(crate) fn ask_all<G: Game>(
    state: &G::State,
    seats: usize,
    mut ask: impl FnMut(usize, &G::View) -> G::Orders,
) -> Vec<Option<G::Orders>> {
    let mut checked = |seat: Seat| {
        let view = G::view(state, seat.into());
        let orders = ask(seat.index(), &view);
        G::check(&view, &orders).expect("legal orders");
        orders
    };
    Seat::all(seats)
        .map(|seat| (G::role(state, seat) == Role::Acts).then(|| checked(seat)))
        .collect()
}

/// Plays to the end, and returns each seat's result.
pub(crate) fn play_out<G: Game>(
    state: &mut G::State,
    seats: usize,
    mut ask: impl FnMut(usize, &G::View) -> G::Orders,
) -> Vec<Verdict> {
    loop {
        if let Some(verdicts) = G::verdicts(state) {
            return verdicts;
        }
        G::resolve(state, &ask_all::<G>(state, seats, &mut ask));
    }
}

/// Plays matches 0 to `count - 1` on every core, each with dice from the next seed. The results
/// come in no particular order.
pub(crate) fn on_every_core<T: Send>(
    count: u32,
    first_seed: u32,
    play: impl Fn(usize, Dice) -> T + Sync,
) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let play = |number| play(number as usize, Dice::new(u64::from(first_seed) + u64::from(number)));
    let share = |core| (0..count).skip(core).step_by(cores).map(play).collect::<Vec<_>>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|core| scope.spawn(move || share(core))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no panic")).collect()
    })
}

/// One player's results.
pub(crate) struct Results {
    won_drawn_lost: [usize; 3],
    /// The percentage won.
    pub(crate) score: Estimate,
}

impl Results {
    pub(crate) const HEADING: &str = "  won drawn  lost   score";

    /// A draw is no win, but between equals it favours neither seat.
    pub(crate) fn new(verdicts: impl Iterator<Item = Verdict> + Clone, is_mirror: bool) -> Self {
        let count = |wanted| verdicts.clone().filter(|&verdict| verdict == wanted).count();
        let [won, drawn, lost] = [Verdict::Win, Verdict::Draw, Verdict::Loss].map(count);
        let for_draws = if is_mirror { drawn as f64 / 2.0 } else { 0.0 };
        let score = Estimate::percentage(won as f64 + for_draws, (won + drawn + lost) as f64);
        Self { won_drawn_lost: [won, drawn, lost], score }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost] = self.won_drawn_lost;
        write!(f, "{won:5} {drawn:5} {lost:5} {:6.1}%", self.score.value)
    }
}
