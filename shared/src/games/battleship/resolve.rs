//! How a round changes the state.

use super::{Disclosure, Event, Fleet, Impact, Mode, Orders, Ship, Shot, State, Waters, opponent};
use crate::game::Role;
use crate::{Dice, Seat, Seed, Tile};

impl State {
    pub(super) fn resolve(&mut self, orders: &[Option<Orders>]) -> Vec<Event> {
        // Every seat's orders are fixed before any is carried out, so that a ship which sinks
        // this round still fires in it.
        let acting = self.firing_order().into_iter().filter(|&seat| self.role(seat) == Role::Acts);
        let settled: Vec<_> = (acting.collect::<Vec<_>>().into_iter())
            .map(|seat| match orders.get(seat.index()).cloned().flatten() {
                Some(given) => (seat, given, false),
                None => (seat, self.random_orders(seat), true),
            })
            .collect();
        let (mut events, earlier) = (Vec::new(), self.shots.len());
        for (by, orders, timed_out) in settled {
            match orders {
                Orders::Place(ships) => {
                    events.extend(timed_out.then_some(Event::PlacedAtRandom { by }));
                    self.sides[by.index()].fleet = Fleet::checked(&ships, self.rules).ok();
                }
                Orders::Fire(targets) => {
                    events.extend(timed_out.then_some(Event::FiredAtRandom { by }));
                    events.extend(self.fire(by, &targets).iter().copied().map(Event::Shot));
                }
            }
        }
        let next = self.rules.turn_after(&self.shots[earlier..]);
        self.lead = next.unwrap_or(self.lead);
        self.is_extra_turn = next.is_some() && self.rules.mode == Mode::Simultaneous;
        events
    }

    fn random_orders(&mut self, seat: Seat) -> Orders {
        let seed = &mut self.sides[seat.index()].seed;
        let mut dice = Dice::new(Seed(*seed));
        *seed = dice.seed().0;
        Orders::random(&self.view(seat.into()), &mut dice)
    }

    /// Fires at each of `targets` in turn, and returns the shots.
    fn fire(&mut self, by: Seat, targets: &[Tile]) -> &[Shot] {
        let (owner, earlier) = (opponent(by), self.shots.len());
        let fleet = self.sides[owner.index()].fleet.as_ref();
        let mut waters = Waters::after(self.rules, owner, fleet, &self.shots);
        for &at in targets {
            let result = waters.ship_at(at).map_or(Impact::Miss, |ship| self.strike(ship, &waters));
            let shot = Shot { by, at, result };
            waters.record(&shot);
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
}
