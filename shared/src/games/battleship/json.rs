//! Battleship as bots see it.

use serde::Serialize;

use super::{Battleship, Mark, Orders, Phase, Placement, Ship, Shot, View, opponent};
use crate::bot::BotJson;
use crate::{Seat, Tile};

/// All that one seat knows of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JsonView {
    /// Whether to answer with `place` or with `fire`.
    phase: Phase,
    /// Your seat.
    seat: Seat,
    /// How many cells to name in `fire`.
    shots_due: usize,
    /// The waters in which you hide.
    own: Side,
    /// The waters at which you fire.
    enemy: Side,
    /// Every shot so far by both players, in order.
    shots: Vec<Shot>,
}

/// One player's waters.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Side {
    /// A string for each row from A down: `.` is untried, `o` a miss, `x` a hit, and `#` a hit
    /// that is known to be on a sunk ship.
    grid: Vec<String>,
    /// The ships, in fleet order.
    ships: Vec<Vessel>,
}

/// What is known of one ship.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Vessel {
    /// Its name.
    ship: Ship,
    /// How many cells it covers.
    length: u8,
    /// Whether it has sunk.
    sunk: bool,
    /// Where it lies, if you know.
    hull: Option<Placement>,
}

impl Side {
    fn of(view: &View, owner: Seat) -> Self {
        let (waters, size) = (view.waters(owner), view.rules.size());
        let symbol = |tile| match waters.mark(tile) {
            Mark::Untried => '.',
            Mark::Miss => 'o',
            Mark::Hit => 'x',
            Mark::Sunk => '#',
        };
        let row = |y| (0..size).map(|x| symbol(Tile::new(x, y))).collect();
        let vessel = |ship: Ship| Vessel {
            ship,
            length: ship.length(),
            sunk: waters.is_sunk(ship),
            hull: waters.hull(ship),
        };
        Self {
            grid: (0..size).map(row).collect(),
            ships: view.rules.ships().each().map(vessel).collect(),
        }
    }
}

impl BotJson for Battleship {
    type JsonView = JsonView;
    type JsonOrders = Orders;

    fn show(view: &View) -> JsonView {
        let seat = view.seat.unwrap_or(Seat(0));
        JsonView {
            phase: view.phase,
            seat,
            shots_due: view.shots_due(),
            own: Side::of(view, seat),
            enemy: Side::of(view, opponent(seat)),
            shots: view.shots.clone(),
        }
    }
}
