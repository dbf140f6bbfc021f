//! A whole match.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::side::is_over;
use super::{Event, Fate, Island, LAST_MAP, Orders, Rules, Side, View};
use crate::game::{Opening, Pace, Role, Settings, Verdict};
use crate::{Seat, Viewer};

/// The longest turn that a stored match may have.
const LONGEST_CLOCK: Duration = Duration::from_secs(3600);

/// Everything about a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    rules: Rules,
    map: u32,
    clock: Option<Duration>,
    turn: u16,
    pub(super) sides: Vec<Side>,
}

impl State {
    pub(super) fn new(settings: &Settings, Opening { mut dice, .. }: Opening) -> Self {
        let (rules, players) = (Rules::new(settings), settings.players());
        let at_random = || 1 + dice.below(LAST_MAP as usize) as u32;
        let map = settings.number("map").unwrap_or_else(at_random);
        let clock = settings.clock().filter(|_| players > 1);
        Self { map, clock, ..Self::on(Island::generate(rules, map), rules, players) }
    }

    /// An untimed match in which each of `players` has a copy of `island`.
    pub(super) fn on(island: Island, rules: Rules, players: usize) -> Self {
        Self { rules, map: 0, clock: None, turn: 1, sides: vec![Side::new(island); players] }
    }

    pub(super) fn is_valid_start(&self, seats: usize) -> bool {
        let Self { rules, map, clock, .. } = *self;
        let is_copied = |island: &Island| {
            island.is_valid_start(rules)
                && *self == Self { map, clock, ..Self::on(island.clone(), rules, seats) }
        };
        (1..=2).contains(&seats)
            && rules.are_sound()
            && clock.is_none_or(|clock| (Duration::from_secs(1)..=LONGEST_CLOCK).contains(&clock))
            && self.sides.first().and_then(Side::island).is_some_and(is_copied)
    }

    pub(super) fn pace(&self) -> Pace {
        self.clock.map_or(Pace::Untimed, Pace::Clock)
    }

    pub(super) fn role(&self, seat: Seat) -> Role {
        match self.sides.get(seat.index()).map(|side| side.fate) {
            Some(Fate::Standing) if is_over(&self.sides) => Role::Waits,
            Some(Fate::Standing) => Role::Acts,
            _ => Role::Out,
        }
    }

    pub(super) fn resolve(&mut self, orders: &[Option<Orders>]) -> Vec<Event> {
        let (mut events, fallback) = (Vec::new(), Orders::default());
        for ((seat, orders), side) in Seat::all(orders.len()).zip(orders).zip(&mut self.sides) {
            if side.fate == Fate::Standing {
                events.extend(side.play(seat, self.rules, orders.as_ref().unwrap_or(&fallback)));
            }
        }
        self.turn += u16::from(!is_over(&self.sides));
        events
    }

    pub(super) fn withdraw(&mut self, seats: &[Seat]) -> Vec<Event> {
        let leave = |&seat: &Seat| Some(self.sides.get_mut(seat.index())?.end(seat, Fate::Left));
        seats.iter().filter_map(leave).collect()
    }

    /// A survivor who leaves has still won, by having lasted longer. A lone player draws.
    pub(super) fn verdicts(&self) -> Option<Vec<Verdict>> {
        let rank = |side: &Side| (side.fate == Fate::Standing, side.score);
        let ranks = self.sides.iter().map(rank);
        let (worst, best) = (ranks.clone().min()?, ranks.clone().max()?);
        let verdict = |rank| match rank {
            _ if worst == best => Verdict::Draw,
            rank if rank == best => Verdict::Win,
            _ => Verdict::Loss,
        };
        is_over(&self.sides).then(|| ranks.map(verdict).collect())
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let mut view = self.reveal(viewer);
        for (seat, side) in Seat::all(self.sides.len()).zip(&mut view.sides) {
            side.land.take_if(|_| viewer != seat.into() && !is_over(&self.sides));
        }
        view
    }

    pub(super) fn reveal(&self, viewer: Viewer) -> View {
        let Self { rules, map, turn, .. } = *self;
        View { rules, map, turn, seat: viewer.seat(), sides: self.sides.clone() }
    }
}
