//! The position as one side sees it. Places are named as the west's, and turned for the east.

use super::Params;
use crate::Tile;
use crate::games::outfish::{Area, Kind, Resource, Side, Size, Unit, View};

pub(super) const HOME_FISH: Tile = Tile::new(6, 4);
pub(super) const CENTRAL_FISH: Tile = Tile::new(16, 8);
/// The strength of an attack boat that is whole and fuelled.
pub(super) const FULL_STRENGTH: i32 = 10;
/// What one of its own walls adds to that.
const WALL_STRENGTH: i32 = 2;
/// How near a wall must be to count in a fight.
const COVER_RADIUS: u16 = 4;

/// How much of the sea a side can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    /// Only the water by its hub.
    Home,
    /// The central fish too.
    Centre,
    /// All of it.
    Assault,
}

/// What every part of the computer wants to know.
pub(super) struct Survey<'a> {
    pub(super) view: &'a View,
    pub(super) params: &'a Params,
    pub(super) side: Side,
    pub(super) hub: Unit,
    /// Its own boats, oldest first.
    pub(super) fleet: Vec<Unit>,
    /// The enemy's attack boats.
    pub(super) raiders: Vec<Unit>,
    /// Where its own walls stand.
    walls: Vec<Tile>,
    pub(super) stance: Stance,
}

impl<'a> Survey<'a> {
    /// There is none for a spectator.
    pub(super) fn new(view: &'a View, params: &'a Params) -> Option<Self> {
        let side = view.side?;
        let hub = view.hub(side)?;
        let fleet = view.boats(side).collect();
        let raiders = view.boats(side.rival()).filter(|boat| boat.kind == Kind::Attack).collect();
        let walls = view.walls().filter(|wall| wall.side == side).map(|wall| wall.at).collect();
        let survey = Self { view, params, side, hub, fleet, raiders, walls, stance: Stance::Home };
        Some(Self { stance: survey.weigh_stance(), ..survey })
    }

    fn weigh_stance(&self) -> Stance {
        let lead =
            self.strength(self.boats(Kind::Attack)) - self.strength(self.raiders.iter().copied());
        if self.view.round < self.params.first_sortie {
            Stance::Home
        } else if lead >= self.params.assault_lead.saturating_mul(FULL_STRENGTH) {
            Stance::Assault
        } else if lead + self.cover(self.place(CENTRAL_FISH)) >= -2 * FULL_STRENGTH
            || !self.params.prudent
        {
            Stance::Centre
        } else {
            Stance::Home
        }
    }

    pub(super) fn boats(&self, kind: Kind) -> impl Iterator<Item = Unit> + Clone {
        self.fleet.iter().copied().filter(move |boat| boat.kind == kind)
    }

    /// What attack boats are worth in a fight. A damaged one still fires, and a dry one can refuel.
    pub(super) fn strength(&self, boats: impl Iterator<Item = Unit>) -> i32 {
        let whole = i32::from(self.view.rules.units.attack.hp).max(1);
        let worth = |boat: Unit| {
            let fuelled = FULL_STRENGTH * (whole + i32::from(boat.hp)) / (2 * whole);
            if boat.goods.fish > 0 { fuelled } else { fuelled / 2 }
        };
        boats.map(worth).sum()
    }

    /// How much stronger the enemy is than this side, within a chase of `place`.
    pub(super) fn peril(&self, place: impl Into<Area>) -> i32 {
        let (place, reach) = (place.into(), u16::from(self.view.rules.chase_radius));
        let is_armed_and_near = |boat: &Unit| boat.goods.fish > 0 && place.distance(*boat) <= reach;
        self.strength(self.raiders.iter().copied().filter(is_armed_and_near))
            - self.strength(self.boats(Kind::Attack).filter(is_armed_and_near))
            - self.cover(place)
    }

    /// The strength that its own walls add to a fight at `place`.
    pub(super) fn cover(&self, place: impl Into<Area>) -> i32 {
        let place = place.into();
        let near = self.walls.iter().filter(|&&wall| place.distance(wall) <= COVER_RADIUS);
        near.map(|_| WALL_STRENGTH).sum()
    }

    /// Whether unarmed boats should keep away from the central fish.
    pub(super) fn has_lost_centre(&self) -> bool {
        self.params.prudent
            && self.stance == Stance::Home
            && self.peril(self.place(CENTRAL_FISH)) > 0
    }

    /// What a harvest loop at `near` could still gather.
    pub(super) fn stock(&self, resource: Resource, near: Tile) -> u32 {
        let radius = u16::from(self.view.rules.patch_radius);
        let patch = self.view.deposits().filter(|(at, _)| at.distance(near) <= radius);
        let stocked = patch.filter(|(_, cell)| cell.resource == resource && cell.stock > 1);
        stocked.fold(0, |sum, (_, cell)| sum.saturating_add(cell.stock))
    }

    /// This side's counterpart of a tile of the west's.
    pub(super) fn place(&self, tile: Tile) -> Tile {
        self.side.orient(tile)
    }

    /// This side's counterpart of a position of one of the west's boats.
    pub(super) fn position(&self, size: Size, at: Tile) -> Tile {
        size.fit(self.side.orient_area(size.at(at)).at)
    }
}
