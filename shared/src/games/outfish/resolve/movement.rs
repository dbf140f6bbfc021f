//! Movement: in each beat every boat with a step left proposes it, and those in conflict stop.

use super::context::{Attempt, Round};
use crate::Tile;
use crate::games::outfish::{Action, Area, Cells, Event, Failure, Setback, Side, Situation};
use crate::world::Facing;

/// One boat's move, as far as it has got.
struct Mover<'a> {
    attempt: &'a Attempt,
    /// The steps that it has yet to take.
    steps: &'a [Facing],
    area: Area,
    /// Where it has been, from its start.
    visited: Vec<Tile>,
    /// Where it is trying to go in this beat, until it is stopped.
    proposal: Option<Area>,
    setback: Option<Setback>,
}

impl Round<'_> {
    pub(super) fn sail(&mut self, attempts: &[Attempt]) {
        let mut movers = Vec::from_iter(attempts.iter().filter_map(Mover::of));
        let situation = self.state.situation();
        let moving: Cells = movers.iter().flat_map(|mover| mover.area.tiles()).collect();
        while movers.iter().any(Mover::is_under_way) {
            beat(&mut movers, &situation, situation.hulls - moving);
        }
        self.state.sea.active_mut().for_each(|element| element.components.setback = None);
        for Mover { attempt, area, visited, setback, .. } in movers {
            let Action::Move(path) = &attempt.action else { continue };
            let taken = visited.len() - 1;
            if let Some(element) = self.state.sea.get_mut(attempt.unit.id) {
                (element.at, element.components.setback) = (area.at, setback);
            }
            self.events.extend(
                (taken > 0).then_some(Event::Moved { unit: attempt.unit.id, path: visited }),
            );
            self.events.extend((taken < path.len()).then(|| attempt.failure(Failure::Blocked)));
        }
    }
}

/// Moves each boat by one step, or stops it. `fixed` is the hubs, and the boats with no move.
fn beat(movers: &mut [Mover], situation: &Situation, fixed: Cells) {
    movers.iter_mut().for_each(Mover::propose);
    loop {
        let halted = movers.iter().filter(|mover| mover.proposal.is_none());
        let still = fixed | halted.flat_map(|mover| mover.area.tiles()).collect();
        let solid = Side::BOTH.map(|side| still | situation.barriers(side));
        let mut stopping =
            find_all(movers, |it| it.runs_into(&solid[it.attempt.unit.side.index()]));
        if stopping.is_empty() {
            stopping = find_all(movers, |it| movers.iter().any(|other| it.yields_to(other)));
        }
        if stopping.is_empty() {
            break;
        }
        // If both went round each other, they would meet again.
        let giving_way = find_all(movers, |it| {
            situation.rules.gives_way && movers.iter().any(|other| it.meets_older_friend(other))
        });
        for index in stopping {
            movers[index].stop(giving_way.contains(&index));
        }
    }
    movers.iter_mut().for_each(Mover::advance);
}

/// Everyone is judged before anyone is stopped, so that the order of boats decides nothing.
fn find_all(movers: &[Mover], must_stop: impl Fn(&Mover) -> bool) -> Vec<usize> {
    (0..movers.len()).filter(|&index| must_stop(&movers[index])).collect()
}

impl<'a> Mover<'a> {
    fn of(attempt: &'a Attempt) -> Option<Self> {
        let Action::Move(steps) = &attempt.action else { return None };
        let (area, visited) = (attempt.unit.area(), vec![attempt.unit.at]);
        Some(Self { attempt, steps, area, visited, proposal: None, setback: None })
    }

    fn is_under_way(&self) -> bool {
        !self.steps.is_empty()
    }

    fn propose(&mut self) {
        self.proposal = self.steps.split_off_first().and_then(|&facing| self.area.step(facing));
        if self.proposal.is_none() {
            self.steps = &[];
        }
    }

    fn runs_into(&self, solid: &Cells) -> bool {
        self.proposal.is_some_and(|area| area.tiles().any(|tile| solid.contains(tile)))
    }

    fn swaps_with(&self, other: &Self) -> bool {
        let (Some(mine), Some(theirs)) = (self.proposal, other.proposal) else { return false };
        mine.overlaps(other.area) && theirs.overlaps(self.area)
    }

    fn meets_older_friend(&self, other: &Self) -> bool {
        let (me, them) = (self.attempt.unit, other.attempt.unit);
        me.side == them.side && me.id > them.id && self.swaps_with(other)
    }

    fn yields_to(&self, other: &Self) -> bool {
        let (Some(mine), Some(theirs)) = (self.proposal, other.proposal) else { return false };
        let (me, them) = (self.attempt.unit, other.attempt.unit);
        let has_right_of_way = me.side == them.side && me.id < them.id;
        me.id != them.id && (self.swaps_with(other) || (mine.overlaps(theirs) && !has_right_of_way))
    }

    fn stop(&mut self, gives_way: bool) {
        let refused = self.proposal.take();
        self.setback = refused.map(|area| Setback(if gives_way { self.area.at } else { area.at }));
        self.steps = &[];
    }

    fn advance(&mut self) {
        if let Some(area) = self.proposal.take() {
            self.area = area;
            self.visited.push(area.at);
        }
    }
}
