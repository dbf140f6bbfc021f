//! What the conformance suite needs to know about Magellan.

use crate::games::conformance::TestGame;
use crate::games::magellan::{Magellan, Orders, Point, State, View, WORLD, Weapon};
use crate::{Dice, Seat};

impl TestGame for Magellan {
    const VARIANTS: &[&[(&str, &str)]] = &[
        &[("ticks", "20")],
        &[("ticks", "10"), ("players", "1")],
        // More agents than spawn points around the treasure, so that some meet and fight.
        &[("ticks", "10"), ("players", "16")],
    ];

    fn random_orders(view: &View, dice: &mut Dice) -> Orders {
        let enemies = Vec::from_iter(view.enemies().map(|(_, enemy)| enemy.position));
        let point = |dice: &mut Dice| match dice.pick(&enemies) {
            Some(&enemy) if dice.flip() => enemy,
            _ => Point::new(dice.fraction() * WORLD, dice.fraction() * WORLD),
        };
        let weapons = [Weapon::Nothing, Weapon::Cannon, Weapon::Blade];
        Orders {
            dest: (dice.below(8) > 0).then(|| point(dice)),
            switch: weapons.get(dice.below(10)).copied(),
            shoot: dice.flip().then(|| point(dice)),
            rotate_blade: dice.flip().then(|| dice.fraction() * 20.0 - 10.0),
            save: (0..dice.below(4)).map(|_| dice.below(256) as u8).collect(),
        }
    }

    /// The seat's store. The maze is nobody's to know, and has tests of its own.
    fn disturb_secrets(state: &mut State, seat: Seat, dice: &mut Dice) {
        state.stores[seat.index()].write(&dice.seed().0);
    }

    fn swap_seats(state: &State, a: Seat, b: Seat) -> State {
        let mut swapped = state.clone();
        swapped.field.agents.swap(a.index(), b.index());
        swapped.stores.swap(a.index(), b.index());
        let owners = swapped.field.shots.iter_mut().map(|shot| &mut shot.owner);
        for seat in owners.chain(&mut swapped.arrivals).filter(|seat| [a, b].contains(seat)) {
            *seat = if *seat == a { b } else { a };
        }
        swapped
    }
}
