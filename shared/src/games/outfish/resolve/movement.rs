//! Movement: in each beat every boat with a step left proposes it, and those in conflict stop.

use super::{Deed, Round};
use crate::Tile;
use crate::games::outfish::{Action, Area, Cells, Chart, Event, Failure, Setback, Side};
use crate::world::Facing;

/// One boat's move, as far as it has got.
struct Voyage<'a> {
    deed: &'a Deed,
    /// The steps that it has yet to take.
    steps: &'a [Facing],
    area: Area,
    /// Where it has been, from its start.
    wake: Vec<Tile>,
    /// Where it is trying to go in this beat, until it is stopped.
    proposal: Option<Area>,
    setback: Option<Setback>,
}

impl Round<'_> {
    pub(super) fn sail(&mut self, deeds: &[Deed]) {
        let mut voyages = Vec::from_iter(deeds.iter().filter_map(Voyage::of));
        let chart = self.state.chart();
        let moving: Cells = voyages.iter().flat_map(|voyage| voyage.area.tiles()).collect();
        while voyages.iter().any(Voyage::is_under_way) {
            beat(&mut voyages, &chart, chart.hulls - moving);
        }
        self.state.sea.active_mut().for_each(|element| element.components.setback = None);
        for Voyage { deed, area, wake, setback, .. } in voyages {
            let Action::Move(path) = &deed.action else { continue };
            let taken = wake.len() - 1;
            if let Some(element) = self.state.sea.get_mut(deed.unit.id) {
                (element.at, element.components.setback) = (area.at, setback);
            }
            self.events
                .extend((taken > 0).then_some(Event::Moved { unit: deed.unit.id, path: wake }));
            self.events.extend((taken < path.len()).then(|| deed.failure(Failure::Blocked)));
        }
    }
}

/// Moves each boat by one step, or stops it. `moored` is the hubs, and the boats with no move.
fn beat(voyages: &mut [Voyage], chart: &Chart, moored: Cells) {
    voyages.iter_mut().for_each(Voyage::propose);
    loop {
        let halted = voyages.iter().filter(|voyage| voyage.proposal.is_none());
        let still = moored | halted.flat_map(|voyage| voyage.area.tiles()).collect();
        let solid = Side::BOTH.map(|side| still | chart.barriers(side));
        let mut stopping = those(voyages, |it| it.runs_into(&solid[it.deed.unit.side.index()]));
        if stopping.is_empty() {
            stopping = those(voyages, |it| voyages.iter().any(|other| it.yields_to(other)));
        }
        if stopping.is_empty() {
            break;
        }
        stopping.into_iter().for_each(|index| voyages[index].stop());
    }
    voyages.iter_mut().for_each(Voyage::advance);
}

/// Everyone is judged before anyone is stopped, so that the order of boats decides nothing.
fn those(voyages: &[Voyage], must_stop: impl Fn(&Voyage) -> bool) -> Vec<usize> {
    (0..voyages.len()).filter(|&index| must_stop(&voyages[index])).collect()
}

impl<'a> Voyage<'a> {
    fn of(deed: &'a Deed) -> Option<Self> {
        let Action::Move(steps) = &deed.action else { return None };
        let (area, wake) = (deed.unit.area(), vec![deed.unit.at]);
        Some(Self { deed, steps, area, wake, proposal: None, setback: None })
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

    fn yields_to(&self, other: &Self) -> bool {
        let (Some(mine), Some(theirs)) = (self.proposal, other.proposal) else { return false };
        let (me, them) = (self.deed.unit, other.deed.unit);
        let is_swap = mine.overlaps(other.area) && theirs.overlaps(self.area);
        let has_right_of_way = me.side == them.side && me.id < them.id;
        me.id != them.id && (is_swap || (mine.overlaps(theirs) && !has_right_of_way))
    }

    fn stop(&mut self) {
        self.setback = self.proposal.take().map(|area| Setback(area.at));
        self.steps = &[];
    }

    fn advance(&mut self) {
        if let Some(area) = self.proposal.take() {
            self.area = area;
            self.wake.push(area.at);
        }
    }
}
