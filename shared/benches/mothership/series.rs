//! Many matches between the same players, on every core.

use std::fmt;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Game, Level, Verdict};
use ironwake_shared::games::mothership::{Kind, Mothership, View};
use ironwake_shared::world::{Element, Id};
use ironwake_shared::{Dice, Seat};

use crate::common::series::{Results, ask_all, on_every_core, start};
use crate::common::timing::fastest;
use crate::player::Player;

/// A timing above this is taken again, since the thread may only have been waiting for a core.
const SUSPECT: Duration = Duration::from_millis(100);
const RETRIES: usize = 3;

/// One match on each of `maps` maps, with `rival` in every seat but one.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub(crate) player: Player,
    pub(crate) rival: Player,
    pub(crate) rules: &'static str,
    pub(crate) seats: usize,
    pub(crate) fog: bool,
    pub(crate) maps: u32,
    pub(crate) first_seed: u32,
}

impl Series {
    /// How the player fared, and the longest that a computer took over one round's orders.
    pub(crate) fn play(&self) -> (Results, Duration) {
        let played =
            on_every_core(self.maps, self.first_seed, |map, dice| self.play_one(map, dice));
        let results = Results::new(played.iter().map(|it| it.0), self.player == self.rival);
        (results, played.iter().map(|it| it.1).max().unwrap_or_default())
    }

    fn play_one(&self, map: usize, mut dice: Dice) -> (Verdict, Duration) {
        // Between equals the question is what the first seat scores.
        let own = if self.player == self.rival { 0 } else { map % self.seats };
        let (seats, fog) = (self.seats.to_string(), self.fog.to_string());
        let choices = [("players", &*seats), ("fog", &*fog), ("rules", self.rules)];
        let mut state = start::<Mothership>(&choices, Seat(0), &mut dice);
        let player = |seat| if seat == own { self.player } else { self.rival };
        let mut seated: Vec<_> =
            (0..self.seats).map(|seat| player(seat).seat(Dice::new(dice.seed()))).collect();
        let mut slowest = Duration::ZERO;
        loop {
            if let Some(verdicts) = Mothership::verdicts(&state) {
                return (verdicts[own], slowest);
            }
            let orders = ask_all::<Mothership>(&state, self.seats, |seat, view| {
                let began = Instant::now();
                let orders = seated[seat](&state, view);
                if let Player::Computer(level) = player(seat) {
                    slowest = slowest.max(confirm(began.elapsed(), level, view));
                }
                orders
            });
            Mothership::resolve(&mut state, &orders);
        }
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}, {}", self.player, self.rival, self.rules)?;
        if self.seats > 2 {
            write!(f, ", {} players", self.seats)?;
        }
        f.write_str(if self.fog { ", in fog" } else { ", clear" })
    }
}

/// How long a decision takes. If the `first` timing is suspect, a new computer decides again.
fn confirm(first: Duration, level: Level, view: &View) -> Duration {
    let again = || fastest([Mothership::computer(level, Dice::new(0))], |it| it.orders(view));
    (0..RETRIES).fold(first, |best, _| if best > SUSPECT { best.min(again()) } else { best })
}

/// More work than any real match gives: six full fleets, shuffled together in the board's middle.
pub(crate) fn slowest_in_a_melee() -> Duration {
    const SEATS: usize = 6;
    let time = |seed: u64| {
        let mut dice = Dice::new(seed);
        let state = start::<Mothership>(&[("players", "6")], Seat(0), &mut dice);
        let mut view = Mothership::view(&state, Seat(0).into());
        let mut tiles: Vec<_> = view.board.within(view.board.centre(), 6).collect();
        tiles.sort_by_cached_key(|_| dice.fraction().to_bits());
        for (seat, number) in Seat::all(SEATS).flat_map(|seat| (0..=10).map(move |n| (seat, n))) {
            let kind = Kind::ALL[if number == 0 { 0 } else { 1 + usize::from(number) % 3 }];
            let (id, parts) = (Id::of_unit(seat, number), view.rules.components(kind));
            view.sea.insert(Element::new(id, Some(seat), tiles.pop().expect("room"), parts));
        }
        confirm(Duration::MAX, Level::Hard, &view)
    };
    (0..20).map(time).max().unwrap_or_default()
}
