//! One position, indexed for quick questions: what is in range, what is free, what is allowed.

use super::{
    Action, Area, Cells, Class, Failure, Kind, Mason, Rules, Sea, Side, Target, Transfer, Unit,
    Wall, is_on_map,
};
use crate::Tile;

/// A position as the rules see it. Players who ask it get the answers that the round will.
#[derive(Clone, Debug)]
pub struct Situation<'a> {
    pub(super) rules: &'a Rules,
    pub(super) sea: &'a Sea,
    pub(super) units: Vec<Unit>,
    pub(super) walls: Vec<Wall>,
    /// The cells under hubs and boats.
    pub(super) hulls: Cells,
    /// For each side, the other's walls.
    barriers: [Cells; 2],
}

impl<'a> Situation<'a> {
    pub(super) fn new(rules: &'a Rules, sea: &'a Sea) -> Self {
        let (units, walls) = (Vec::from_iter(sea.units()), Vec::from_iter(sea.walls()));
        let hulls = units.iter().flat_map(|unit| unit.area().tiles()).collect();
        let barriers = Side::BOTH
            .map(|side| walls.iter().filter(|wall| wall.side != side).map(|it| it.at).collect());
        Self { rules, sea, units, walls, hulls, barriers }
    }

    pub(super) fn class(&self, unit: Unit) -> &'a Class {
        &self.rules.units[unit.kind]
    }

    /// The walls that bar `side`'s boats and shots.
    pub(super) fn barriers(&self, side: Side) -> Cells {
        self.barriers[side.index()]
    }

    pub(super) fn wall(&self, side: Side, at: Tile) -> Option<Wall> {
        self.walls.iter().copied().find(|wall| wall.at == at && wall.side == side)
    }

    /// Whether `tile` is open sea far enough from both hubs for a wall, whatever is on it now.
    pub(super) fn is_wall_site(&self, tile: Tile) -> bool {
        let is_clear =
            |hub: Unit| hub.area().distance(tile) > self.rules.walls.hub_clearance.into();
        is_on_map(tile)
            && self.sea.deposit_at(tile).is_none()
            && Side::BOTH.iter().filter_map(|side| self.sea.unit(side.hub())).all(is_clear)
    }

    /// Whether a hub, a boat or a wall is on `tile`.
    pub(super) fn is_occupied(&self, tile: Tile) -> bool {
        self.hulls.contains(tile) || self.barriers.iter().any(|walls| walls.contains(tile))
    }

    /// Whether `unit` has `target` in range with no wall in the way, fuel aside.
    pub(super) fn can_hit(&self, unit: Unit, target: impl Into<Area>) -> bool {
        self.check_shot(unit, target.into()).is_ok()
    }

    /// The positions from which `unit` could hit `target`.
    pub fn firing_positions(&self, unit: Unit, target: impl Into<Area>) -> Cells {
        let Some(weapon) = self.class(unit).weapon else { return Cells::default() };
        // A shot takes a shortest way, so each ring is reached only from the one inside it.
        let target = Cells::from(target.into());
        let (mut inside, mut clear) = (target, target);
        for _ in 0..weapon.range {
            let ring = (clear.within(1) - inside) - self.barriers(unit.side);
            (inside, clear) = (inside.within(1), clear | ring);
        }
        clear.positions(unit.size)
    }

    /// The free positions touching `side`'s hub for a new boat of this kind.
    pub(super) fn berths(&self, side: Side, kind: Kind) -> Cells {
        let size = self.rules.units[kind].size;
        let hub = self.sea.unit(side.hub()).map(|hub| Cells::from(hub.area())).unwrap_or_default();
        let taken = (self.hulls | self.barriers(side)).positions(size);
        (hub.within(1).positions(size) & Cells::fitting(size)) - taken
    }

    /// Where a new boat goes unless the hub says: for the west, furthest east and then north.
    pub fn berth(&self, side: Side, kind: Kind) -> Option<Tile> {
        let size = self.rules.units[kind].size;
        self.berths(side, kind).tiles().min_by_key(|&at| {
            let Tile { x, y } = side.orient_area(size.at(at)).at;
            (u8::MAX - x, y)
        })
    }

    /// Checks what is settled as a round opens: the kind of unit, the range and the target.
    /// Stock, room and free cells are found out only when the action is played.
    pub fn check(&self, unit: Unit, action: &Action) -> Result<(), Failure> {
        let class = self.class(unit);
        let within = |area: Area, range: u8| {
            require(unit.area().distance(area) <= range.into(), Failure::TooFar)
        };
        let wall = |side, at| self.wall(side, at).ok_or(Failure::NoTarget);
        let mason = class.mason.map(|Mason { range }| range).ok_or(Failure::Unable);
        match *action {
            Action::Wait => Ok(()),
            Action::Spawn { kind, at } if !unit.is_boat() => {
                require(kind != Kind::Hub, Failure::Unable)?;
                at.map_or(Ok(()), |at| within(self.rules.units[kind].size.at(at), 1))
            }
            Action::Trade(metal) if !unit.is_boat() => {
                require((1..=self.rules.trade_limit).contains(&metal), Failure::BadAmount)
            }
            Action::Spawn { .. } | Action::Trade(_) => Err(Failure::Unable),
            _ if !unit.is_boat() => Err(Failure::Unable),
            Action::Move(ref path) => require(path.len() <= class.speed.into(), Failure::TooFar),
            Action::Harvest => {
                require(class.harvester.is_some(), Failure::Unable)?;
                let deposit = self.sea.deposit_at(unit.at).ok_or(Failure::NoTarget)?;
                require(class.hold.takes[deposit.resource], Failure::Unable)
            }
            Action::Give(Transfer { partner, amount, .. })
            | Action::Take(Transfer { partner, amount, .. }) => {
                let is_friend = |it: &Unit| it.side == unit.side && it.id != unit.id;
                let partner = self.sea.unit(partner).filter(is_friend).ok_or(Failure::NoTarget)?;
                within(partner.area(), 1).and(require(amount != Some(0), Failure::BadAmount))
            }
            Action::Fire(_) if class.weapon.is_none() => Err(Failure::Unable),
            Action::Fire(Target::Unit(id)) => {
                let enemy = self.sea.unit(id).filter(|it| it.side != unit.side);
                self.check_shot(unit, enemy.ok_or(Failure::NoTarget)?.area())
            }
            Action::Fire(Target::Wall(at)) => {
                wall(unit.side.rival(), at).and_then(|_| self.check_shot(unit, at.into()))
            }
            Action::Ram(at) => wall(unit.side.rival(), at).and(within(at.into(), 1)),
            Action::Build(at) => {
                within(at.into(), mason?).and(require(self.is_wall_site(at), Failure::BadSite))
            }
            Action::Repair(at) => within(at.into(), mason?).and(wall(unit.side, at).map(drop)),
        }
    }

    fn check_shot(&self, unit: Unit, target: Area) -> Result<(), Failure> {
        let weapon = self.class(unit).weapon.ok_or(Failure::Unable)?;
        require(unit.area().distance(target) <= weapon.range.into(), Failure::TooFar)?;
        require(self.firing_positions(unit, target).contains(unit.at), Failure::Screened)
    }
}

/// Fails for this reason unless the condition holds.
pub(super) fn require<E>(condition: bool, otherwise: E) -> Result<(), E> {
    if condition { Ok(()) } else { Err(otherwise) }
}
