//! What the games' tests share.

use crate::game::{Game, Opening, Role, Settings};
use crate::{Dice, Seat, Tile};

pub(crate) const A: Seat = Seat(0);
pub(crate) const B: Seat = Seat(1);
pub(crate) const C: Seat = Seat(2);

pub(crate) type Xy = (u8, u8);

pub(crate) fn tile((x, y): Xy) -> Tile {
    Tile::new(x, y)
}

pub(crate) fn tiles<T: FromIterator<Tile>>(names: &str) -> T {
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

/// A new match in which `A` begins.
pub(crate) fn start<G: Game>(choices: &[(&str, &str)], seed: u64) -> G::State {
    let settings = Settings::chosen(&G::INFO, choices.iter().copied()).unwrap();
    G::start(&settings, Opening { dice: Dice::new(seed), first: A })
}

/// Plays a round with the orders, which must be legal, that `ask` gives for each seat that acts.
pub(crate) fn play_round<G: Game>(
    state: &mut G::State,
    seats: usize,
    mut ask: impl FnMut(Seat, &G::View) -> Option<G::Orders>,
) -> G::Report {
    let checked = |seat: Seat| {
        let view = (G::role(state, seat) == Role::Acts).then(|| G::view(state, seat.into()))?;
        ask(seat, &view).inspect(|orders| assert_eq!(G::check(&view, orders), Ok(())))
    };
    let orders: Vec<_> = Seat::all(seats).map(checked).collect();
    G::resolve(state, &orders)
}
