//! How a boat finds its way.

use super::{Action, Cells, Setback, Situation, Target, Unit};
use crate::Tile;
use crate::world::Facing;

impl Situation<'_> {
    /// The steps of a shortest way to any of the positions in `goals`: round enemy walls if there
    /// is such a way, or else through them.
    pub(super) fn route(&self, unit: Unit, goals: Cells) -> Option<Vec<Facing>> {
        if goals.contains(unit.at) {
            return Some(Vec::new());
        }
        let open = self.open_water(unit, self.hulls) - self.setback(unit).into_iter().collect();
        let walls = self.barriers(unit.side).positions(unit.size);
        search(unit, goals, open - walls)
            .or_else(|| (!walls.is_empty()).then(|| search(unit, goals, open))?)
    }

    /// The positions in which `unit` would be clear of `obstacles`, its own hull aside.
    fn open_water(&self, unit: Unit, obstacles: Cells) -> Cells {
        Cells::fitting(unit.size) - (obstacles - unit.area().into()).positions(unit.size)
    }

    fn setback(&self, unit: Unit) -> Option<Tile> {
        self.sea.get(unit.id)?.components.setback.map(|Setback(at)| at)
    }

    /// Whether hulls cut `unit` off from `goals`, and not just the stop that it had last round.
    pub(super) fn is_cut_off(&self, unit: Unit, goals: Cells) -> bool {
        search(unit, goals, self.open_water(unit, self.hulls)).is_none()
    }

    /// The cells that `unit` would cross on its way to `goals`, if `friend` were not there.
    pub(super) fn lane(&self, unit: Unit, goals: Cells, friend: Unit) -> Cells {
        let steps = search(unit, goals, self.open_water(unit, self.hulls - friend.area().into()));
        follow(unit.at, &steps.unwrap_or_default())
            .flat_map(|at| unit.size.at(at).tiles())
            .collect()
    }

    /// This round's part of the way to `goals`, or `None` if `unit` is there. With no way to go,
    /// it waits.
    pub(super) fn travel(&self, unit: Unit, goals: Cells) -> Option<Action> {
        let Some(mut steps) = self.route(unit, goals) else { return Some(Action::Wait) };
        let walls = self.barriers(unit.side);
        let first_wall_under = |at| {
            let under = unit.size.at(at).tiles().filter(|&tile| walls.contains(tile));
            under.min_by_key(|&tile| unit.side.orient(tile))
        };
        if let Some(wall) = first_wall_under(steps.first()?.step(unit.at)?) {
            let can_fire = self.class(unit).weapon.is_some_and(|it| unit.goods.fish >= it.fuel);
            return Some(if can_fire {
                Action::Fire(Target::Wall(wall))
            } else {
                Action::Ram(wall)
            });
        }
        let ahead = follow(unit.at, &steps).take(self.class(unit).speed.into());
        steps.truncate(ahead.take_while(|&at| first_wall_under(at).is_none()).count());
        Some(Action::Move(steps))
    }
}

/// The position after each of `steps`.
pub(super) fn follow(from: Tile, steps: &[Facing]) -> impl Iterator<Item = Tile> {
    steps.iter().scan(from, |at, facing| {
        *at = facing.step(*at)?;
        Some(*at)
    })
}

/// Floods outwards from the goals, then walks back in, taking the side's favourite direction at
/// each step. That is the route that a breadth-first search from the boat would find first.
fn search(unit: Unit, goals: Cells, open: Cells) -> Option<Vec<Facing>> {
    let mut floods = Vec::new();
    let mut flood = goals & open;
    while !flood.contains(unit.at) {
        let wider = flood.within(1) & open;
        if wider == flood {
            return None;
        }
        floods.push(flood);
        flood = wider;
    }
    let mut at = unit.at;
    let step_into = |flood: &Cells| {
        let ways = unit.side.compass().map(|facing| Some((facing, facing.step(at)?)));
        let (facing, next) = ways.into_iter().flatten().find(|&(_, next)| flood.contains(next))?;
        at = next;
        Some(facing)
    };
    floods.iter().rev().map(step_into).collect()
}
