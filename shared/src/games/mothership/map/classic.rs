//! The open seas of the classic rules.

use std::ops::RangeInclusive;

use crate::games::mothership::{Board, Site};
use crate::{Dice, Tile};

/// The resources that each start gets, with their distance from it and from the nearest other.
const SHARE: [(Site, u16, RangeInclusive<u16>); 5] = [
    (Site::Shipyard, 2, 12..=u16::MAX),
    (Site::Island, 3, 11..=u16::MAX),
    (Site::Island, 5, 11..=u16::MAX),
    (Site::Shipyard, 6, 8..=12),
    (Site::Island, 7, 9..=11),
];
const RESOURCE_SPACING: u16 = 3;
const DUEL_EDGE_MARGIN: u8 = 2;
const DUEL_SEPARATION: u16 = 14;

/// What the number of players decides.
#[derive(Clone, Copy)]
pub(crate) struct MapSpec {
    pub(crate) board: Board,
    pub(crate) storm_begins: u16,
    /// A duel has none: its starts are drawn.
    fixed_starts: Option<&'static [(u8, u8)]>,
}

/// Where everything begins.
pub(crate) struct Map {
    /// Each seat's start.
    pub(crate) starts: Vec<Tile>,
    pub(crate) resources: Vec<(Site, Tile)>,
}

impl MapSpec {
    pub(crate) fn for_players(players: usize) -> Self {
        let (width, height, storm_begins, fixed_starts): (_, _, _, Option<&[_]>) = match players {
            ..=2 => (17, 13, 31, None),
            3 => (17, 17, 36, Some(&[(2, 2), (14, 6), (6, 14)])),
            4 => (19, 19, 36, Some(&[(2, 2), (16, 2), (16, 16), (2, 16)])),
            5 => (25, 25, 41, Some(&[(12, 3), (22, 9), (19, 21), (5, 21), (2, 9)])),
            6.. => (29, 25, 41, Some(&[(7, 2), (21, 2), (26, 12), (21, 22), (7, 22), (2, 12)])),
        };
        Self { board: Board { width, height }, storm_begins, fixed_starts }
    }

    pub(crate) fn generate(self, dice: &mut Dice) -> Map {
        loop {
            let attempt = match self.fixed_starts {
                None => self.duel(dice),
                Some(starts) => self.melee(starts, dice),
            };
            if let Some(mut map) = attempt {
                dice.shuffle(&mut map.starts);
                return map;
            }
        }
    }

    /// A map that looks the same from both starts.
    fn duel(self, dice: &mut Dice) -> Option<Map> {
        let suits = |&tile: &Tile| {
            let twin = self.board.twin(tile);
            let to_edge = tile.x.min(tile.y).min(twin.x).min(twin.y);
            to_edge == DUEL_EDGE_MARGIN && tile.distance(twin) >= DUEL_SEPARATION
        };
        let start = *dice.pick(&self.board.tiles().filter(suits).collect::<Vec<_>>())?;
        let mut map = Map {
            starts: vec![start, self.board.twin(start)],
            resources: vec![(Site::Island, self.board.centre())],
        };
        for (site, near, far) in &SHARE {
            let tile = map.fitting_tile(self.board, start, *near, far, dice)?;
            if tile.distance(self.board.twin(tile)) < RESOURCE_SPACING {
                return None;
            }
            map.resources.extend([(*site, tile), (*site, self.board.twin(tile))]);
        }
        Some(map)
    }

    fn melee(self, starts: &[(u8, u8)], dice: &mut Dice) -> Option<Map> {
        let (mirror_x, mirror_y) = (dice.flip(), dice.flip());
        let mirror = |&(x, y)| {
            let twin = self.board.twin(Tile::new(x, y));
            Tile::new(if mirror_x { twin.x } else { x }, if mirror_y { twin.y } else { y })
        };
        let starts: Vec<_> = starts.iter().map(mirror).collect();
        let mut map = Map { starts: starts.clone(), resources: Vec::new() };
        for (site, near, far) in &SHARE {
            for &start in &starts {
                let tile = map.fitting_tile(self.board, start, *near, far, dice)?;
                map.resources.push((*site, tile));
            }
        }
        Some(map)
    }
}

impl Map {
    fn fitting_tile(
        &self,
        board: Board,
        start: Tile,
        near: u16,
        far: &RangeInclusive<u16>,
        dice: &mut Dice,
    ) -> Option<Tile> {
        let fits = |&tile: &Tile| {
            let rivals = self.starts.iter().filter(|&&other| other != start);
            tile.distance(start) == near
                && rivals.map(|other| other.distance(tile)).min().is_some_and(|d| far.contains(&d))
                && self.resources.iter().all(|(_, at)| at.distance(tile) >= RESOURCE_SPACING)
        };
        dice.pick(&board.tiles().filter(fits).collect::<Vec<_>>()).copied()
    }
}
