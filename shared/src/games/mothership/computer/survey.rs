//! The position as one player weighs it.

use crate::games::mothership::{Class, Resource, Site, Unit, View};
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
    pub(super) resources: Vec<Resource>,
}

impl<'a> Survey<'a> {
    /// Nothing, unless `seat`'s Mothership is in the view.
    pub(super) fn new(view: &'a View, seat: Seat) -> Option<Self> {
        let mothership = view.mothership(seat)?;
        let (fleet, enemies) =
            view.units().filter(|&unit| unit != mothership).partition(|unit| unit.owner == seat);
        Some(Self { view, seat, mothership, fleet, enemies, resources: view.resources().collect() })
    }

    pub(super) fn class(&self, unit: Unit) -> &Class {
        &self.view.rules.units[unit.kind]
    }

    /// How many rounds `unit` needs to reach `tile`.
    pub(super) fn rounds_to(&self, unit: Unit, tile: Tile) -> u16 {
        unit.at.distance(tile).div_ceil(self.class(unit).speed.max(1).into())
    }

    /// Whether `unit` could hit `tile` this round.
    pub(super) fn can_strike(&self, unit: Unit, tile: Tile) -> bool {
        let class = self.class(unit);
        unit.at.distance(tile) <= u16::from(class.speed) + u16::from(class.range)
    }

    /// The most that `unit` could lose in one round on `tile`.
    pub(super) fn danger(&self, unit: Unit, tile: Tile) -> i32 {
        let threats = self.enemies.iter().filter(|&&enemy| self.can_strike(enemy, tile));
        threats.map(|&enemy| i32::from(self.view.damage(enemy, unit))).sum()
    }

    /// Whether the friends around `tile`, joined by `unit`, are a match for the enemies there.
    pub(super) fn odds_favour(&self, unit: Unit, tile: Tile) -> bool {
        let near = |other: &&Unit| {
            let radius = if self.class(**other).flagship { 3 } else { BATTLEFIELD };
            other.at.distance(tile) <= radius || **other == unit
        };
        let ours: Vec<_> = self.fleet.iter().chain([&self.mothership]).filter(near).collect();
        let theirs: Vec<_> = self.enemies.iter().filter(near).collect();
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

    /// The nearest rival, and where their Mothership is or, in fog, began.
    pub(super) fn rival(&self) -> Option<(Seat, Tile)> {
        let players = Seat::all(self.view.players.len()).zip(&self.view.players);
        (players.filter(|&(seat, player)| player.afloat && seat != self.seat))
            .map(|(seat, player)| (seat, self.view.mothership(seat).map_or(player.start, |m| m.at)))
            .min_by_key(|&(_, at)| at.distance(self.mothership.at))
    }
}
