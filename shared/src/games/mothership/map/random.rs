//! Random seas that give every start the same chances.
//!
//! The starts are equally far from the middle, where the storm drives them, and evenly spaced
//! around it. Each gets the same pieces at the same distances. Two, four and six players also get a
//! board that is symmetric.

use std::ops::RangeInclusive;

use super::layout::{Layout, Piece};
use crate::games::mothership::terrain::Pathfinder;
use crate::games::mothership::{Board, Kind, Site, Terrain};
use crate::{Dice, Seat, Tile};

const FIRST: Seat = Seat(0);
const SITE_SPACING: u16 = 3;

/// What each start gets: the piece, its distance from that start, and how much further it is from
/// the nearest other.
const SHARE: [(Piece, u16, RangeInclusive<u16>); 10] = [
    (Piece::Site(Site::Island, None), 6, 1..=2),
    (Piece::Site(Site::Shipyard, None), 5, 3..=6),
    (Piece::Site(Site::Shipyard, Some(FIRST)), 2, 7..=12),
    (Piece::Site(Site::Island, None), 4, 4..=99),
    (Piece::Site(Site::Island, None), 3, 8..=99),
    (Piece::Site(Site::Island, None), 7, 0..=4),
    (Piece::Unit(Kind::Submarine, FIRST, None), 1, 9..=14),
    (Piece::Deep, 6, 0..=4),
    (Piece::Reef, 7, 0..=4),
    (Piece::Reef, 5, 2..=6),
];
/// How many tiles each reef has.
const REEF_TILES: usize = 3;

/// What the number of players decides.
#[derive(Clone, Copy)]
pub(super) struct Spec {
    players: usize,
    board: Board,
    /// The least and the most that the starts are from the middle.
    radius: (u16, u16),
}

impl Spec {
    pub(super) fn for_players(players: usize) -> Self {
        let (width, height, radius) = match players {
            ..=2 => (15, 11, (7, 8)),
            3 => (19, 19, (8, 8)),
            4 => (19, 19, (11, 13)),
            // Five cannot be spaced evenly enough on a wider ring.
            5 => (25, 25, (11, 11)),
            6.. => (25, 25, (10, 12)),
        };
        Self { players, board: Board { width, height }, radius }
    }

    pub(super) fn generate(self, dice: &mut Dice) -> Layout {
        /// Even starts are rare, so each set gets several tries.
        const TRIES: usize = 20;
        let (board, (least, most)) = (self.board, self.radius);
        let is_inland = |tile: Tile| [tile, board.twin(tile)].iter().all(|it| it.x.min(it.y) >= 2);
        let ring = |radius| {
            Vec::from_iter(
                board.tiles().filter(|&it| it.distance(board.centre()) == radius && is_inland(it)),
            )
        };
        let rings = Vec::from_iter((least..=most).map(ring));
        loop {
            if let Some(leaders) = dice.pick(&rings).and_then(|ring| self.leaders(ring, dice))
                && let Some(layout) = (0..TRIES).find_map(|_| self.attempt(&leaders, dice))
            {
                return layout;
            }
        }
    }

    fn attempt(self, leaders: &[Tile], dice: &mut Dice) -> Option<Layout> {
        let board = self.board;
        let mut layout =
            Layout { board, pieces: vec![(board.centre(), Piece::Site(Site::Island, None))] };
        for (seat, &start) in Seat::all(leaders.len()).zip(leaders) {
            self.put(&mut layout, start, Piece::Unit(Kind::Mothership, seat, None))?;
        }
        let starts = layout.starts();
        for (piece, near, further) in &SHARE {
            for (seat, &start) in Seat::all(leaders.len()).zip(leaders) {
                let suits = |&tile: &Tile| {
                    let rival =
                        starts.iter().filter(|&&it| it != start).map(|it| it.distance(tile)).min();
                    let lead = rival.and_then(|rival| rival.checked_sub(*near));
                    tile.distance(start) == *near && lead.is_some_and(|it| further.contains(&it))
                };
                let fits = |tile: &Tile| suits(tile) && has_room(&layout, *tile, *piece);
                let mut at = *dice.pick(&Vec::from_iter(board.within(start, 7).filter(fits)))?;
                self.put(&mut layout, at, piece.reseated(|_| seat))?;
                for _ in (1..REEF_TILES).filter(|_| *piece == Piece::Reef) {
                    let beside = board.within(at, 1).filter(|&it| has_room(&layout, it, *piece));
                    at = *dice.pick(&Vec::from_iter(beside))?;
                    self.put(&mut layout, at, *piece)?;
                }
            }
        }
        is_unobstructed(&layout).then_some(layout)
    }

    /// The starts from which the board's symmetry gives the others, if these ones are even enough.
    fn leaders(self, ring: &[Tile], dice: &mut Dice) -> Option<Vec<Tile>> {
        const SEPARATION: u16 = 10;
        let mut open = ring.to_vec();
        let (mut leaders, mut starts) = (Vec::new(), Vec::new());
        while starts.len() < self.players {
            let leader = *dice.pick(&open)?;
            leaders.push(leader);
            starts.extend(self.images(leader));
            open.retain(|tile| starts.iter().all(|it| it.distance(*tile) >= SEPARATION));
        }
        // Steps alone would allow two starts to share a whole side of the ring, and wear each other out.
        let squared = |a: Tile, b: Tile| {
            u32::from(a.x.abs_diff(b.x)).pow(2) + u32::from(a.y.abs_diff(b.y)).pow(2)
        };
        let gap = |start: Tile, rank: usize| {
            let mut gaps = Vec::from_iter(starts.iter().map(|&it| squared(it, start)));
            gaps.sort_unstable();
            gaps.get(rank).copied().unwrap_or(0)
        };
        let is_even = |&a: &Tile| {
            starts.iter().all(|&b| {
                (a == b || a.distance(b) >= SEPARATION)
                    && [1, 2].iter().all(|&rank| 5 * gap(a, rank) <= 6 * gap(b, rank))
            })
        };
        starts.iter().all(is_even).then_some(leaders)
    }

    /// `tile`, and where the board's symmetry takes it.
    fn images(self, tile: Tile) -> Vec<Tile> {
        let twin = self.board.twin(tile);
        match self.players {
            4 => vec![tile, twin, Tile::new(tile.x, twin.y), Tile::new(twin.x, tile.y)],
            2 | 6 => vec![tile, twin],
            _ => vec![tile],
        }
    }

    /// Adds `piece` and its images, each of which belongs to a later seat.
    fn put(self, layout: &mut Layout, at: Tile, piece: Piece) -> Option<()> {
        let images = self.images(at);
        let is_apart = images[1..].iter().all(|&it| it != at);
        (is_apart && images.iter().all(|&it| has_room(layout, it, piece))).then_some(())?;
        for (&image, offset) in images.iter().zip((0..).step_by(self.players / images.len())) {
            layout.pieces.push((image, piece.reseated(|seat| Seat(seat.0 + offset))));
        }
        Some(())
    }
}

fn has_room(layout: &Layout, tile: Tile, piece: Piece) -> bool {
    /// Where the storm ends is open to all.
    const OPEN_MIDDLE: u16 = 2;
    let gap = |other| match (piece, other) {
        (Piece::Site(..), Piece::Site(..)) => SITE_SPACING,
        (Piece::Reef, Piece::Unit(..)) => 2,
        _ => 1,
    };
    layout.pieces.iter().all(|&(at, other)| at.distance(tile) >= gap(other))
        && (piece != Piece::Reef || tile.distance(layout.board.centre()) > OPEN_MIDDLE)
}

/// Whether no water is cut off, and no reef lengthens a start's way to the middle or its own places.
fn is_unobstructed(layout: &Layout) -> bool {
    let Layout { board, pieces } = layout;
    let reefs = pieces.iter().filter(|it| it.1 == Piece::Reef).map(|it| it.0).collect();
    let terrain = Terrain { reefs, ..Terrain::default() };
    let ship = Pathfinder::new(*board, &terrain, Kind::Mothership);
    layout.starts().into_iter().all(|start| {
        let steps = ship.approach(start, 0);
        let sites = pieces.iter().filter(|it| matches!(it.1, Piece::Site(..))).map(|it| it.0);
        let mut own = sites.filter(|it| it.distance(start) <= 6).chain([board.centre()]);
        own.all(|it| steps.of(it) == Some(it.distance(start)))
            && board.tiles().all(|it| steps.of(it).is_some() == ship.can_enter(it))
    })
}
