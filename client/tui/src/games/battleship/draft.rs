//! Arranging the fleet before the battle.

use ironwake_shared::game::Illegal;
use ironwake_shared::games::battleship::{Direction, Fleet, Orders, Placement, Rules, Ship};
use ironwake_shared::{Dice, Tile};

use crate::games::screen::Reaction;
use crate::input::{Input, Key};
use crate::ui::Grid;

/// A fleet that is being arranged. Ships stay on the grid, but may pass over each other.
pub(super) struct Draft {
    pub(super) fleet: Fleet,
    pub(super) selected: Ship,
    /// The open water that the mouse is over.
    pointed: Option<Tile>,
    rules: Rules,
    dice: Dice,
}

impl Draft {
    /// Starts from `fleet`, or from a shuffled one.
    pub(super) fn new(rules: Rules, fleet: Option<Fleet>, mut dice: Dice) -> Self {
        let fleet = fleet.unwrap_or_else(|| Fleet::random(rules, &mut dice));
        Self { fleet, selected: rules.ships()[0], pointed: None, rules, dice }
    }

    /// Why `ship` cannot stay where it is, if it cannot.
    pub(super) fn fault(&self, ship: Ship) -> Option<Illegal> {
        self.fleet[ship].check(ship, self.fleet.ships(), self.rules).err()
    }

    /// Why the fleet cannot sail, looking at the selected ship first.
    pub(super) fn first_fault(&self) -> Option<Illegal> {
        std::iter::once(self.selected)
            .chain(self.rules.ships().each())
            .find_map(|ship| self.fault(ship))
    }

    /// The cells to which a click would move the selected ship.
    pub(super) fn preview(&self) -> impl Iterator<Item = Tile> {
        let placement = self.pointed.map(|at| self.nearest(at, self.fleet[self.selected].dir));
        placement.into_iter().flat_map(|placement| placement.tiles(self.selected))
    }

    /// Acts on `input`. Every legal arrangement is sent, so that it outlasts a crash or the clock.
    pub(super) fn handle(&mut self, input: &Input, grid: Grid) -> Reaction<Orders> {
        let before = self.fleet.clone();
        match self.arrange(input, grid) {
            Reaction::Handled if self.fleet != before && self.first_fault().is_none() => {
                Reaction::Submit { orders: Orders::from(&self.fleet), ready: false }
            }
            reaction => reaction,
        }
    }

    fn arrange(&mut self, input: &Input, grid: Grid) -> Reaction<Orders> {
        self.pointed = None;
        match *input {
            Input::Key(key) => return self.press(key.folded()),
            Input::Hover(position) => {
                self.pointed =
                    grid.tile_at(position).filter(|&at| self.fleet.ship_at(at).is_none());
            }
            Input::Click(position) => match grid.tile_at(position) {
                Some(tile) => self.click(tile),
                None => return Reaction::Ignored,
            },
            Input::RightClick(_) => self.rotate(),
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn press(&mut self, key: Key) -> Reaction<Orders> {
        let Placement { at, dir } = self.fleet[self.selected];
        let ships = self.rules.ships();
        let neighbour = |step| ships[(self.selected.index() + step) % ships.len()];
        match (key, key.arrow()) {
            (_, Some((dx, dy))) => self.put(at.offset(dx, dy).unwrap_or(at), dir),
            (Key::Tab, _) => self.selected = neighbour(1),
            (Key::BackTab, _) => self.selected = neighbour(ships.len() - 1),
            (Key::Char('r' | ' '), _) => self.rotate(),
            (Key::Char('s'), _) => self.fleet = Fleet::random(self.rules, &mut self.dice),
            (Key::Enter, _) => {
                return match self.first_fault() {
                    Some(Illegal(reason)) => Reaction::Refuse(reason),
                    None => Reaction::Submit { orders: Orders::from(&self.fleet), ready: true },
                };
            }
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn click(&mut self, tile: Tile) {
        let placement = self.fleet[self.selected];
        match self.fleet.ship_at(tile) {
            _ if placement.tiles(self.selected).any(|covered| covered == tile) => self.rotate(),
            Some(ship) => self.selected = ship,
            None => self.put(tile, placement.dir),
        }
    }

    fn rotate(&mut self) {
        let Placement { at, dir } = self.fleet[self.selected];
        self.put(at, if dir == Direction::Across { Direction::Down } else { Direction::Across });
    }

    fn put(&mut self, at: Tile, dir: Direction) {
        self.fleet[self.selected] = self.nearest(at, dir);
    }

    /// The selected ship's place as near to `at` as the grid allows.
    fn nearest(&self, at: Tile, dir: Direction) -> Placement {
        let (along, across) = (self.rules.size() - self.selected.length(), self.rules.size() - 1);
        let at = match dir {
            Direction::Across => Tile::new(at.x.min(along), at.y.min(across)),
            Direction::Down => Tile::new(at.x.min(across), at.y.min(along)),
        };
        Placement { at, dir }
    }
}
