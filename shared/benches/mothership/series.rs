//! Many matches between the same players, on every core.

use std::fmt;
use std::time::{Duration, Instant};

use ironwake_shared::game::{Computer, Game, Level, Opening, Role, Settings, Verdict};
use ironwake_shared::games::mothership::{Kind, Mothership, State, View};
use ironwake_shared::world::{Element, Id};
use ironwake_shared::{Dice, Seat};

use crate::common::series::{Results, on_every_core};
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

/// How the player fared.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) results: Results,
    /// The longest that anyone took over one round's orders.
    pub(crate) slowest: Duration,
}

impl Series {
    pub(crate) fn is_mirror(&self) -> bool {
        self.player == self.rival
    }

    pub(crate) fn play(&self) -> Tally {
        let mut tally = Tally::default();
        for (verdict, slowest) in on_every_core(self.maps, |map| self.play_one(map)) {
            tally.results.count(verdict);
            tally.slowest = tally.slowest.max(slowest);
        }
        tally
    }

    /// The player's result, and the longest that a decision took.
    fn play_one(&self, map: u32) -> (Verdict, Duration) {
        // Between equals the question is what the first seat scores.
        let own = if self.is_mirror() { 0 } else { map as usize % self.seats };
        let mut dice = Dice::new(u64::from(self.first_seed) + u64::from(map));
        let mut state = start(self.seats, self.fog, &mut dice);
        let mut players: Vec<_> = (0..self.seats)
            .map(|seat| if seat == own { self.player } else { self.rival })
            .map(|player| (player, player.computer(Dice::new(dice.seed()))))
            .collect();
        let mut slowest = Duration::ZERO;
        loop {
            if let Some(verdicts) = Mothership::verdicts(&state) {
                return (verdicts[own], slowest);
            }
            let ask = |(seat, (player, computer)): (
                Seat,
                &mut (Player, Box<dyn Computer<Mothership>>),
            )| {
                (Mothership::role(&state, seat) == Role::Acts).then(|| {
                    let view = Mothership::view(&state, seat.into());
                    let began = Instant::now();
                    let orders = computer.orders(&view);
                    slowest = slowest.max(confirm(began.elapsed(), *player, &view));
                    Mothership::check(&view, &orders).expect("legal orders");
                    orders
                })
            };
            let orders: Vec<_> = Seat::all(self.seats).zip(&mut players).map(ask).collect();
            Mothership::resolve(&mut state, &orders);
        }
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

fn start(seats: usize, fog: bool, dice: &mut Dice) -> State {
    let choices = [("players", &*seats.to_string()), ("fog", &*fog.to_string())];
    let settings = Settings::chosen(&Mothership::INFO, choices).expect("valid settings");
    Mothership::start(&settings, Opening { dice: Dice::new(dice.seed()), first: Seat(0) })
}

/// How long a decision takes. If the `first` timing is suspect, a new `player` decides again.
fn confirm(first: Duration, player: Player, view: &View) -> Duration {
    let again = |_| {
        let mut player = player.computer(Dice::new(0));
        let began = Instant::now();
        std::hint::black_box(player.orders(view));
        began.elapsed()
    };
    let mut best = first;
    for time in (0..RETRIES).take_while(|_| first > SUSPECT).map(again) {
        best = best.min(time);
        if best <= SUSPECT {
            break;
        }
    }
    best
}

/// More work than any real match gives: six full fleets, shuffled together in the board's middle.
pub(crate) fn slowest_in_a_melee() -> Duration {
    const SEATS: usize = 6;
    let time = |seed: u64| {
        let mut dice = Dice::new(seed);
        let mut view = Mothership::view(&start(SEATS, false, &mut dice), Seat(0).into());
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
