//! The position as one player weighs it.

use std::collections::BTreeMap;

use crate::games::mothership::board::{Rank, TileOrder};
use crate::games::mothership::{Class, Resource, Site, Unit, View};
use crate::world::Id;
use crate::{Seat, Tile};

/// How far from a fight a unit still counts as part of it.
const BATTLEFIELD: u16 = 5;

/// A view, sorted into friend and foe.
pub(super) struct Survey<'a> {
    pub(super) view: &'a View,
    pub(super) seat: Seat,
    pub(super) mothership: Unit,
    /// The player's other units.
    pub(super) fleet: Vec<Unit>,
    /// Every enemy in sight, Motherships included.
    pub(super) enemies: Vec<Unit>,
    /// The enemies thought to be in the fog, which no order may name.
    hidden: Vec<Unit>,
    /// The tiles that each unit can reach, and the steps to them.
    reaches: BTreeMap<Id, Vec<(Tile, u16)>>,
    pub(super) resources: Vec<Resource>,
    /// What is added to the cost of taking a resource. A round of travel costs 2.
    pub(super) dislikes: BTreeMap<Tile, u16>,
    ties: TileOrder,
}

impl<'a> Survey<'a> {
    /// Nothing, unless `seat`'s Mothership is in the view.
    pub(super) fn new(view: &'a View, seat: Seat) -> Option<Self> {
        let mothership = view.mothership(seat)?;
        let (fleet, enemies) =
            view.units().filter(|&unit| unit != mothership).partition(|unit| unit.owner == seat);
        let (resources, (hidden, dislikes)) = (view.resources().collect(), Default::default());
        let ties = view.field().ties(seat);
        let reaches = view.units().map(|unit| reach(view, unit)).collect();
        Some(Self {
            view,
            seat,
            mothership,
            fleet,
            enemies,
            hidden,
            reaches,
            resources,
            dislikes,
            ties,
        })
    }

    /// Adds the enemies that are thought to be in the fog.
    pub(super) fn remember(&mut self, hidden: Vec<Unit>) {
        self.reaches.extend(hidden.iter().map(|&unit| reach(self.view, unit)));
        self.hidden = hidden;
    }

    pub(super) fn reach(&self, unit: Unit) -> &[(Tile, u16)] {
        self.reaches.get(&unit.id).map_or(&[], |tiles| tiles)
    }

    /// How many steps short of safety `unit` would be on `tile`. A Mothership keeps a round in hand.
    pub(super) fn exposure(&self, unit: Unit, tile: Tile) -> u16 {
        self.view.exposure(tile, self.class(unit).flagship.into())
    }

    /// The enemies in sight, and those remembered.
    pub(super) fn known_enemies(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.enemies.iter().chain(&self.hidden)
    }

    pub(super) fn unit_at(&self, tile: Tile) -> Option<Unit> {
        let units = self.fleet.iter().chain([&self.mothership]).chain(&self.enemies);
        units.copied().find(|unit| unit.at == tile)
    }

    /// Breaks ties between tiles, so that the computer plays alike from every start.
    pub(super) fn rank(&self, tile: Tile) -> Rank {
        self.ties.rank(tile)
    }

    pub(super) fn class(&self, unit: Unit) -> &Class {
        &self.view.rules.units[unit.kind]
    }

    /// How many rounds `unit` needs to reach `tile`.
    pub(super) fn rounds_to(&self, unit: Unit, tile: Tile) -> u16 {
        let steps = self.view.field().pathfinder(unit.kind).steps(unit.at, tile);
        steps.unwrap_or(u8::MAX.into()).div_ceil(self.class(unit).speed.max(1).into())
    }

    /// Whether `unit` could hit `tile` this round.
    pub(super) fn can_strike(&self, unit: Unit, tile: Tile) -> bool {
        let class = self.class(unit);
        unit.at.distance(tile) <= u16::from(class.speed) + u16::from(class.range)
            && self.reach(unit).iter().any(|(post, _)| post.distance(tile) <= class.range.into())
    }

    /// The most that `unit` could lose in one round on `tile`.
    pub(super) fn danger(&self, unit: Unit, tile: Tile) -> i32 {
        let threats = self.known_enemies().filter(|&&enemy| self.can_strike(enemy, tile));
        let unit = Unit { at: tile, ..unit };
        let outside = self.view.rules.ring.filter(|_| self.view.exposure(tile, 0) > 0);
        let hits = threats.map(|&enemy| self.view.damage(enemy, unit));
        hits.chain(outside.map(|ring| ring.damage)).map(i32::from).sum()
    }

    /// Whether the friends around `tile`, joined by `unit`, are a match for the enemies there.
    pub(super) fn odds_favour(&self, unit: Unit, tile: Tile) -> bool {
        let near = |other: &&Unit| {
            let radius = if self.class(**other).flagship { 3 } else { BATTLEFIELD };
            other.at.distance(tile) <= radius || **other == unit
        };
        let theirs: Vec<_> = self.known_enemies().filter(near).collect();
        if theirs.is_empty() {
            return true;
        }
        let ours: Vec<_> = self.fleet.iter().chain([&self.mothership]).filter(near).collect();
        self.might(&ours, &theirs) >= self.might(&theirs, &ours)
    }

    /// Lanchester's square law: staying power times firepower. A Mothership's bulk shields nobody
    /// else, so it counts for no more than a ship's.
    fn might(&self, side: &[&Unit], against: &[&Unit]) -> f64 {
        let hp: f64 = side.iter().map(|unit| f64::from(unit.hp.min(12))).sum();
        let hits = side.iter().flat_map(|&&a| against.iter().map(move |&&b| (a, b)));
        let damage: f64 = hits.map(|(a, b)| f64::from(self.view.damage(a, b))).sum();
        hp * damage / against.len().max(1) as f64
    }

    pub(super) fn owns(&self, resource: Resource) -> bool {
        resource.owner == Some(self.seat)
    }

    /// Whether a unit on `tile` would hold up the player's own builds.
    pub(super) fn is_own_shipyard(&self, tile: Tile) -> bool {
        self.resources.iter().any(|&r| r.at == tile && r.site == Site::Shipyard && self.owns(r))
    }

    /// The nearest rival, and where their Mothership is thought to be.
    pub(super) fn rival(&self) -> Option<(Seat, Tile)> {
        (self.known_enemies().filter(|&&enemy| self.class(enemy).flagship))
            .map(|flagship| (flagship.owner, flagship.at))
            .min_by_key(|&(_, at)| (at.distance(self.mothership.at), self.rank(at)))
    }
}

fn reach(view: &View, unit: Unit) -> (Id, Vec<(Tile, u16)>) {
    (unit.id, view.field().pathfinder(unit.kind).reach(unit.at, view.rules.units[unit.kind].speed))
}
