//! The baseline: a random fleet, and each shot at the cell that the most placements cover.
//!
//! It shares no code with the players that it is measured against, and knows only the default rules.

use std::collections::HashMap;

use ironwake_shared::game::Computer;
use ironwake_shared::games::battleship::{Battleship, Fleet, Impact, Orders, Phase, Shot, View};
use ironwake_shared::{Dice, Tile};

const SIZE: u8 = 10;
const LENGTHS: [u8; 5] = [5, 4, 3, 3, 2];
/// How much likelier a placement is for each hit on it that no sunk ship can explain.
const SURE_WOUND: u64 = 64;
/// The same for a hit that may belong to a sunk ship.
const DOUBTFUL_WOUND: u64 = 8;

/// Sets of cells are bits in reading order.
pub(crate) struct Textbook {
    dice: Dice,
    /// For each ship, the hulls that agree with the shots heard so far.
    hulls: [Vec<u128>; 5],
    sunk: [bool; 5],
    hits: u128,
    tried: u128,
    heard: usize,
    /// How often its opponent has been seen to use each hull.
    habits: HashMap<u128, u64>,
}

impl Textbook {
    pub(crate) fn new(dice: Dice) -> Self {
        let hulls = LENGTHS.map(|length| {
            let steps = 0..length;
            let both_ways = |Tile { x, y }| {
                let across = steps.clone().map(|step| bit(Tile::new(x + step, y))).sum();
                [across, steps.clone().map(|step| bit(Tile::new(y, x + step))).sum()]
            };
            Tile::grid(SIZE + 1 - length, SIZE).flat_map(both_ways).collect()
        });
        Self { dice, hulls, sunk: [false; 5], hits: 0, tried: 0, heard: 0, habits: HashMap::new() }
    }

    /// Expects more of the kind of these `fleets`.
    pub(crate) fn study(&mut self, fleets: &[Fleet]) {
        for (ship, placement) in fleets.iter().flat_map(Fleet::ships) {
            *self.habits.entry(placement.tiles(ship).map(bit).sum()).or_default() += 1;
        }
    }

    /// The same player at the start of another match.
    pub(crate) fn again(&self, dice: Dice) -> Self {
        Self { habits: self.habits.clone(), ..Self::new(dice) }
    }

    fn hear(&mut self, shot: &Shot) {
        let cell = bit(shot.at);
        self.tried |= cell;
        if shot.result != Impact::Miss {
            self.hits |= cell;
        }
        for (ship, hulls) in self.hulls.iter_mut().enumerate() {
            match shot.result {
                Impact::Sunk { ship: sunk, .. } if sunk.index() == ship => {
                    self.sunk[ship] = true;
                    hulls.retain(|hull| hull & cell != 0 && hull & !self.hits == 0);
                }
                Impact::Hit { .. } => {
                    hulls.retain(|hull| hull & cell == 0 || hull & !self.hits != 0)
                }
                _ => hulls.retain(|hull| hull & cell == 0),
            }
        }
        while self.narrow() {}
    }

    /// Keeps each ship off the cells that another is sure to need, and says if any hull went.
    fn narrow(&mut self) -> bool {
        let count = |hulls: &[Vec<u128>]| hulls.iter().map(Vec::len).sum::<usize>();
        let before = count(&self.hulls);
        for ship in 0..self.hulls.len() {
            let certain = self.hulls[ship].iter().fold(u128::MAX, |all, hull| all & hull);
            for other in (0..self.hulls.len()).filter(|&other| other != ship && certain != 0) {
                self.hulls[other].retain(|hull| hull & certain == 0);
            }
        }
        count(&self.hulls) < before
    }

    fn hulls(&self, sunk: bool) -> impl Iterator<Item = u128> {
        let ships = self.hulls.iter().zip(self.sunk).filter(move |&(_, is_sunk)| is_sunk == sunk);
        ships.flat_map(|(hulls, _)| hulls).copied()
    }

    fn likeliest(&self) -> Vec<Tile> {
        let wreckage = self.hulls(true).fold(0, |all, hull| all | hull);
        let mut density = [0; 128];
        self.hulls(false).for_each(|hull| {
            let weight = match hull & self.hits {
                0 => 1,
                wounds => {
                    SURE_WOUND.pow((wounds & !wreckage).count_ones())
                        * DOUBTFUL_WOUND.pow((wounds & wreckage).count_ones())
                }
            };
            let weight = weight * (1 + self.habits.get(&hull).unwrap_or(&0));
            let mut open = hull & !self.tried;
            while open != 0 {
                density[open.trailing_zeros() as usize] += weight;
                open &= open - 1;
            }
        });
        let top = density.into_iter().max();
        let cells = Tile::grid(SIZE, SIZE).zip(density);
        cells.filter(|&(_, count)| Some(count) == top).map(|(tile, _)| tile).collect()
    }
}

impl Computer<Battleship> for Textbook {
    fn orders(&mut self, view: &View) -> Orders {
        if view.phase != Phase::Firing {
            return Orders::random(view, &mut self.dice);
        }
        let fresh = view.shots[self.heard..].iter().filter(|shot| Some(shot.by) == view.seat);
        fresh.for_each(|shot| self.hear(shot));
        self.heard = view.shots.len();
        let likeliest = self.likeliest();
        Orders::Fire(self.dice.pick(&likeliest).copied().into_iter().collect())
    }
}

fn bit(tile: Tile) -> u128 {
    1 << (tile.y * SIZE + tile.x)
}
