//! Reefs and deeps, and the way around the reefs.

use std::collections::{BTreeSet, VecDeque};
use std::iter;

use serde::{Deserialize, Serialize};

use super::board::TileOrder;
use super::{Board, Kind, Rules, Unit};
use crate::Tile;
use crate::world::Facing;

/// The tiles that are not ordinary water.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Terrain {
    /// Only Jets cross these, or stop on them.
    pub reefs: BTreeSet<Tile>,
    /// A Submarine in one of these takes less from each hit.
    pub deeps: BTreeSet<Tile>,
}

impl Terrain {
    /// What one hit by an `attacker` takes from `target`, where that stands.
    pub(super) fn damage(&self, rules: &Rules, attacker: Kind, target: Unit) -> u8 {
        let full = rules.damage(attacker, target.kind);
        let is_covered = target.kind == Kind::Submarine && self.deeps.contains(&target.at);
        if is_covered { full.saturating_sub(rules.deep_cover).max(full.min(1)) } else { full }
    }
}

/// Finds the way for one kind of unit.
#[derive(Clone, Copy)]
pub(super) struct Pathfinder<'a> {
    board: Board,
    obstacles: &'a BTreeSet<Tile>,
}

/// The steps from each tile to the nearest of some goals.
pub(super) struct Distances {
    board: Board,
    steps: Vec<u16>,
}

const UNREACHED: u16 = u16::MAX;

impl<'a> Pathfinder<'a> {
    pub(super) fn new(board: Board, terrain: &'a Terrain, kind: Kind) -> Self {
        static NONE: BTreeSet<Tile> = BTreeSet::new();
        Self { board, obstacles: if kind.flies() { &NONE } else { &terrain.reefs } }
    }

    pub(super) fn can_enter(self, tile: Tile) -> bool {
        self.board.contains(tile) && !self.obstacles.contains(&tile)
    }

    /// The tiles within `speed` steps of `from`, itself included, and the steps to each.
    pub(super) fn reach(self, from: Tile, speed: u8) -> Vec<(Tile, u16)> {
        let near = self.board.within(from, speed);
        if self.obstacles.iter().all(|it| it.distance(from) > speed.into()) {
            return near.map(|tile| (tile, tile.distance(from))).collect();
        }
        let distances = self.distances([from], speed.into());
        near.filter_map(|tile| Some((tile, distances.of(tile)?))).collect()
    }

    /// The steps from `from` to `to`, if there is a way.
    pub(super) fn steps(self, from: Tile, to: Tile) -> Option<u16> {
        match self.is_straight(from, to) {
            true => Some(from.distance(to)),
            false => self.distances([to], UNREACHED).of(from),
        }
    }

    /// The tiles that a unit crosses from `from` to `to`, both included. Without a way, it stays.
    pub(super) fn path(self, from: Tile, to: Tile, ties: TileOrder) -> Vec<Tile> {
        if self.is_straight(from, to) {
            return straight(from, to).collect();
        }
        let distances = self.distances([to], UNREACHED);
        let next = |&tile: &Tile| {
            let (left, ahead) = (distances.of(tile)?.checked_sub(1)?, straight(tile, to).nth(1));
            let onward = neighbours(tile).filter(|&next| distances.of(next) == Some(left));
            onward.min_by_key(|&next| (Some(next) != ahead, next.distance(to), ties.rank(next)))
        };
        iter::successors(Some(from), next).collect()
    }

    /// `to`, or else the nearest tile to it that can be entered, on the side of `from`.
    pub(super) fn landing(self, from: Tile, to: Tile, ties: TileOrder) -> Tile {
        if !self.obstacles.contains(&to) {
            return to;
        }
        let distances = self.distances([from], UNREACHED);
        let open = self.board.tiles().filter_map(|tile| Some((tile, distances.of(tile)?)));
        open.min_by_key(|&(tile, steps)| (tile.distance(to), steps, ties.rank(tile)))
            .map_or(from, |it| it.0)
    }

    /// How far each tile is from having `goal` within `range`, or as near as can be.
    pub(super) fn approach(self, goal: Tile, range: u8) -> Distances {
        let posts = |range| self.board.within(goal, range).filter(|&tile| self.can_enter(tile));
        let range = (range..=u8::MAX).find(|&range| posts(range).next().is_some());
        self.distances(range.into_iter().flat_map(posts), UNREACHED)
    }

    fn is_straight(self, from: Tile, to: Tile) -> bool {
        self.obstacles.is_empty() || straight(from, to).all(|tile| !self.obstacles.contains(&tile))
    }

    fn distances(self, goals: impl IntoIterator<Item = Tile>, most: u16) -> Distances {
        let Self { board, obstacles } = self;
        let size = usize::from(board.width) * usize::from(board.height);
        let (mut steps, mut is_open) = (vec![UNREACHED; size], vec![true; size]);
        let index = |tile: Tile| board.contains(tile).then(|| tile.index(board.width));
        obstacles.iter().filter_map(|&it| index(it)).for_each(|it| is_open[it] = false);
        let mut queue = VecDeque::from_iter(goals.into_iter().map(|goal| (goal, 0)));
        while let Some((tile, taken)) = queue.pop_front() {
            if let Some(index) = index(tile).filter(|&it| is_open[it]) {
                (steps[index], is_open[index]) = (taken, false);
                queue.extend(neighbours(tile).filter(|_| taken < most).map(|it| (it, taken + 1)));
            }
        }
        Distances { board, steps }
    }
}

impl Distances {
    pub(super) fn of(&self, tile: Tile) -> Option<u16> {
        let steps = self.board.contains(tile).then(|| self.steps[tile.index(self.board.width)]);
        steps.filter(|&steps| steps != UNREACHED)
    }
}

fn neighbours(tile: Tile) -> impl Iterator<Item = Tile> {
    Facing::ALL.into_iter().filter_map(move |facing| facing.step(tile))
}

/// The way over open water: along the axis with further to go, and across on a tie.
fn straight(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let next = move |&tile: &Tile| (tile != to).then(|| Facing::towards(tile, to).step(tile))?;
    iter::successors(Some(from), next)
}
