//! The computer players. Each chooses a region to keep, and leaves its wall to the hold order.
//!
//! The levels differ only in how well they choose. Where one cell is enough, as in Classic, the
//! best region is a single peak.

mod outlook;
mod region;
mod search;

use std::cmp::Reverse;

use self::outlook::Outlook;
use self::region::Region;
use super::{Island, Orders, SurvivorIsland, View};
use crate::game::{Computer, Level};
use crate::{Dice, Tile};

/// How many more cells than it needs `easy` tries to keep.
const EASY_SPARE: usize = 4;
/// The same for `normal`.
const NORMAL_SPARE: usize = 1;

pub(super) struct ComputerPlayer {
    level: Level,
    dice: Dice,
    /// The turn that it last played, and the region that it kept then.
    plan: Option<(u16, Region)>,
}

impl ComputerPlayer {
    pub(super) fn new(level: Level, dice: Dice) -> Self {
        Self { level, dice, plan: None }
    }

    fn choose(&mut self, view: &View) -> Option<Region> {
        let (own, rules) = (view.own()?, view.rules);
        let island = own.island().filter(|map| rules.are_valid() && map.size() == rules.size)?;
        let needed = usize::from(rules.needed);
        let kept = (self.plan.take())
            .filter(|&(turn, _)| view.turn.checked_sub(turn) == Some(1))
            .map(|(_, region)| region & Region::of(island))
            .filter(|region| region.len() >= needed);
        let outlook = || Outlook::new(rules, own, island);
        match (self.level, kept) {
            (Level::Hard, Some(kept)) => Some(search::revise(&outlook(), kept, &mut self.dice)),
            (Level::Hard, None) => search::best(&outlook(), &mut self.dice),
            (_, Some(kept)) => Some(kept),
            (Level::Normal, None) => search::patches(&outlook(), needed + NORMAL_SPARE).next(),
            (Level::Easy, None) => round_the_summit(island, needed + EASY_SPARE),
        }
    }
}

impl Computer<SurvivorIsland> for ComputerPlayer {
    fn orders(&mut self, view: &View) -> Orders {
        let Some(region) = self.choose(view) else { return Orders::default() };
        self.plan = Some((view.turn, region));
        region.orders(view.rules.flooding)
    }
}

/// The patch of `cells` round the highest cell, the most central if there are several.
fn round_the_summit(island: &Island, cells: usize) -> Option<Region> {
    let middle = Tile::new(island.size() / 2, island.size() / 2);
    let (summit, _) =
        island.cells().max_by_key(|&(tile, height)| (height, Reverse(tile.distance(middle))))?;
    Some(Region::of(island).nearest(summit, cells))
}
