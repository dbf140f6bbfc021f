//! The whole truth of a match, and how a round changes it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Disclosure, Event, Fleet, Impact, Mode, Orders, Phase, Rules, SEATS, Ship, Shot, View, Waters,
    opponent,
};
use crate::game::{Opening, Pace, Role, Settings, Verdict};
use crate::{Dice, Seat, Seed, Tile, Viewer};

/// A match of Battleship, hidden fleets included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub(super) rules: Rules,
    clock_secs: Option<u32>,
    /// Who fires next; when both do, whose shots are announced first.
    pub(super) lead: Seat,
    pub(super) sides: [Side; 2],
    pub(super) shots: Vec<Shot>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Side {
    pub(super) fleet: Option<Fleet>,
    /// The seed of this side's next random orders. Each side has its own, so that one player's
    /// luck says nothing about the other's fleet.
    pub(super) luck: [u8; 32],
    /// Whether its fleet has sunk or its player has left.
    beaten: bool,
}

impl Side {
    fn dice(&mut self) -> Dice {
        let mut dice = Dice::new(Seed(self.luck));
        self.luck = dice.seed().0;
        dice
    }
}

impl State {
    pub(super) fn new(settings: &Settings, Opening { mut dice, first }: Opening) -> Self {
        Self {
            rules: Rules::new(settings),
            clock_secs: settings.clock().and_then(|clock| clock.as_secs().try_into().ok()),
            lead: first,
            sides: SEATS.map(|_| Side { fleet: None, luck: dice.seed().0, beaten: false }),
            shots: Vec::new(),
        }
    }

    /// Whether nothing has happened yet.
    pub(super) fn is_untouched(&self) -> bool {
        SEATS.contains(&self.lead)
            && self.clock_secs != Some(0)
            && self.shots.is_empty()
            && self.sides.iter().all(|side| side.fleet.is_none() && !side.beaten)
    }

    fn phase(&self) -> Phase {
        if self.sides.iter().any(|side| side.beaten) {
            Phase::Over
        } else if self.sides.iter().any(|side| side.fleet.is_none()) {
            Phase::Placing
        } else {
            Phase::Firing
        }
    }

    /// Both seats in the order in which they fire, whatever a damaged record says of `lead`.
    fn firing_order(&self) -> [Seat; 2] {
        let second = opponent(self.lead);
        [opponent(second), second]
    }

    fn turn(&self) -> Option<Seat> {
        let takes_turns = self.phase() == Phase::Firing && self.rules.mode == Mode::Alternating;
        takes_turns.then(|| self.firing_order()[0])
    }

    pub(super) fn pace(&self) -> Pace {
        let share = if self.phase() == Phase::Placing { 2 } else { 1 };
        let clock = self.clock_secs.map(|secs| Duration::from_secs(secs.into()) * share);
        clock.map_or(Pace::Untimed, Pace::Clock)
    }

    pub(super) fn role(&self, seat: Seat) -> Role {
        if self.sides.get(seat.index()).is_none_or(|side| side.beaten) {
            Role::Out
        } else if self.phase() == Phase::Over || self.turn().is_some_and(|turn| turn != seat) {
            Role::Waits
        } else {
            Role::Acts
        }
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let (phase, seat) = (self.phase(), viewer.seat());
        let is_shown = |owner| phase == Phase::Over || seat == Some(owner);
        View {
            phase,
            rules: self.rules,
            seat,
            turn: self.turn(),
            fleets: SEATS.map(|owner| self.sides[owner.index()].fleet.filter(|_| is_shown(owner))),
            shots: self.shots.clone(),
        }
    }

    pub(super) fn resolve(&mut self, orders: &[Option<Orders>]) -> Vec<Event> {
        // Every seat's orders are settled before any is carried out, so that a ship which sinks
        // this round still fires in it.
        let acting = self.firing_order().into_iter().filter(|&seat| self.role(seat) == Role::Acts);
        let settled: Vec<_> = (acting.collect::<Vec<_>>().into_iter())
            .map(|seat| match orders.get(seat.index()).cloned().flatten() {
                Some(given) => (seat, given, false),
                None => (seat, self.random_orders(seat), true),
            })
            .collect();
        if let Some(turn) = self.turn() {
            self.lead = opponent(turn);
        }
        let mut events = Vec::new();
        for (by, orders, timed_out) in settled {
            match orders {
                Orders::Place(ships) => {
                    events.extend(timed_out.then_some(Event::PlacedAtRandom { by }));
                    self.sides[by.index()].fleet = ships.try_into().ok().map(Fleet);
                }
                Orders::Fire(targets) => {
                    events.extend(timed_out.then_some(Event::FiredAtRandom { by }));
                    events.extend(self.fire(by, &targets).iter().copied().map(Event::Shot));
                }
            }
        }
        events
    }

    fn random_orders(&mut self, seat: Seat) -> Orders {
        Orders::random(&self.view(seat.into()), &mut self.sides[seat.index()].dice())
    }

    /// Fires at each of `targets` in turn, and returns the shots.
    fn fire(&mut self, by: Seat, targets: &[Tile]) -> &[Shot] {
        let (owner, earlier) = (opponent(by), self.shots.len());
        let mut waters = Waters::new(owner, self.sides[owner.index()].fleet, &self.shots);
        for &at in targets {
            let result = waters.ship_at(at).map_or(Impact::Miss, |ship| self.strike(ship, &waters));
            let shot = Shot { by, at, result };
            waters.note(&shot);
            self.shots.push(shot);
        }
        self.sides[owner.index()].beaten = waters.afloat() == 0;
        &self.shots[earlier..]
    }

    /// What is announced of one more hit on `ship`.
    fn strike(&self, ship: Ship, waters: &Waters) -> Impact {
        let report = self.rules.report;
        if waters.damage(ship) + 1 < ship.length().into() {
            Impact::Hit { ship: (report == Disclosure::Named).then_some(ship) }
        } else {
            Impact::Sunk { ship, hull: waters.hull(ship).filter(|_| report == Disclosure::Outline) }
        }
    }

    pub(super) fn withdraw(&mut self, seats: &[Seat]) {
        for (seat, side) in SEATS.iter().zip(&mut self.sides) {
            side.beaten |= seats.contains(seat);
        }
    }

    pub(super) fn verdicts(&self) -> Option<Vec<Verdict>> {
        match self.sides.each_ref().map(|side| side.beaten) {
            [false, false] => None,
            [false, true] => Some(vec![Verdict::Win, Verdict::Loss]),
            [true, false] => Some(vec![Verdict::Loss, Verdict::Win]),
            [true, true] => Some(vec![Verdict::Draw; 2]),
        }
    }
}
