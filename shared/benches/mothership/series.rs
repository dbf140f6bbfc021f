//! Many matches between the same players, on every core.

use std::fmt;
use std::time::Duration;

use ironwake_shared::game::{Game, Level, Verdict};
use ironwake_shared::games::mothership::{Kind, Mothership, View};
use ironwake_shared::world::{Element, Id};
use ironwake_shared::{Dice, Seat};

use crate::common::series::{Results, on_every_core, play_out, start};
use crate::common::timing::{fastest, timed};
use crate::scripts::Player;

/// A timing above this is taken again, since the thread may only have been waiting for a core.
const SUSPECT: Duration = Duration::from_millis(10);
const RETRIES: usize = 10;

/// One match on each of `maps` maps, with `rival` in every seat but one.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub(crate) player: Player,
    pub(crate) rival: Player,
    pub(crate) seats: usize,
    pub(crate) fog: bool,
    pub(crate) maps: u32,
    pub(crate) first_seed: u32,
}

impl Series {
    /// How the player fared, and the longest that anyone took over one round's orders.
    pub(crate) fn play(&self) -> (Results, Duration) {
        let played =
            on_every_core(self.maps, self.first_seed, |map, dice| self.play_one(map, dice));
        let results = Results::new(played.iter().map(|it| it.0), self.player == self.rival);
        (results, played.iter().map(|it| it.1).max().unwrap_or_default())
    }

    fn play_one(&self, map: usize, mut dice: Dice) -> (Verdict, Duration) {
        // Between equals the question is what the first seat scores.
        let own = if self.player == self.rival { 0 } else { map % self.seats };
        let choices = [("players", &*self.seats.to_string()), ("fog", &*self.fog.to_string())];
        let mut state = start::<Mothership>(&choices, Seat(0), &mut dice);
        let player = |seat| if seat == own { self.player } else { self.rival };
        let mut computers: Vec<_> =
            (0..self.seats).map(|seat| player(seat).computer(Dice::new(dice.seed()))).collect();
        let mut times = Vec::new();
        let verdicts = play_out::<Mothership>(&mut state, self.seats, |seat, view| {
            let orders = timed(&mut times, || computers[seat].orders(view));
            if let Some(time) = times.last_mut() {
                *time = confirm(*time, player(seat), view);
            }
            orders
        });
        (verdicts[own], times.into_iter().max().unwrap_or_default())
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} against {}", self.player, self.rival)?;
        if self.seats > 2 {
            write!(f, ", {} players", self.seats)?;
        }
        f.write_str(if self.fog { ", in fog" } else { "" })
    }
}

/// How long a decision takes. If the `first` timing is suspect, a new `player` decides again.
fn confirm(first: Duration, player: Player, view: &View) -> Duration {
    let again = || fastest([player.computer(Dice::new(0))], |it| it.orders(view));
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
        confirm(Duration::MAX, Player::Computer(Level::Hard), &view)
    };
    (0..20).map(time).max().unwrap_or_default()
}
