//! What two sightings of an agent say about the maze.

use super::{Chart, Mark};
use crate::games::magellan::{Agent, Edge, Point, Rules, STEPS, View};

/// Far more than a tick's rounding errors, and far less than a step.
const ROUNDING: f64 = 1e-6;

/// An agent's movement between two views, in which it cannot have respawned.
pub(crate) struct Movement<'a> {
    rules: &'a Rules,
    from: Point,
    agent: &'a Agent,
    ticks: u16,
}

impl<'a> Movement<'a> {
    /// The movement of an agent that was `before` at tick `then` and is `agent` in `view`.
    pub(crate) fn new(
        (then, before): (u16, &Agent),
        agent: &'a Agent,
        view: &'a View,
    ) -> Option<Self> {
        let rules = &view.rules;
        let ticks = view.tick.checked_sub(then).filter(|&ticks| ticks > 0)?;
        let is_one_life = before.is_alive()
            && agent.is_alive()
            && ticks.saturating_mul(STEPS) < rules.respawn_steps
            && rules.phase(then) == view.phase();
        // The last tick stops short when the treasure is taken, which would look like a bump.
        let is_in_play = view.walls.is_none();
        let movement = Self { rules, from: before.position, agent, ticks };
        // In the arena, a seat may have passed to a newcomer who spawned elsewhere.
        let is_same_agent = movement.from.distance(agent.position) <= movement.reach() + ROUNDING;
        (is_one_life && is_in_play && is_same_agent).then_some(movement)
    }

    /// Whether a wall holds the agent. Orders may have changed in a gap between views, so only two
    /// in a row can tell.
    pub(crate) fn is_held(&self) -> bool {
        let unhindered = |goal| self.from.toward(goal, self.reach());
        let fell_short = |goal| unhindered(goal).distance(self.agent.position) > ROUNDING;
        self.ticks == 1 && self.agent.destination.is_some_and(fell_short)
    }

    /// Marks on `chart` whatever this movement proves.
    pub(crate) fn mark(&self, chart: &mut Chart) {
        let straddled = Edge::touching(self.agent.position, self.rules.agent_size);
        straddled.chain(self.crossed()).for_each(|edge| chart.learn(edge, Mark::Open));
        if let Some(edge) = self.bumped(chart) {
            chart.learn(edge, Mark::Wall);
        }
    }

    /// The edge between its two cells, if there was no time to go round either end.
    fn crossed(&self) -> Option<Edge> {
        let (from, to) = (self.from, self.agent.position);
        let is_too_far = |end: &Point| from.distance(*end) + end.distance(to) > self.reach();
        Edge::between(from.cell(), to.cell()).filter(|edge| edge.ends().iter().all(is_too_far))
    }

    /// The edge that holds it, unless it ran into a corner, where any of several might.
    fn bumped(&self, chart: &Chart) -> Option<Edge> {
        let goal = self.agent.destination.filter(|_| self.is_held())?;
        let refused = self.agent.position.toward(goal, self.rules.agent_speed);
        let mut suspects = Edge::touching(refused, self.rules.agent_size)
            .filter(|&edge| chart.at(edge) != Mark::Open);
        suspects.next().filter(|&first| suspects.all(|edge| edge == first))
    }

    fn reach(&self) -> f64 {
        self.rules.agent_speed * f64::from(STEPS) * f64::from(self.ticks)
    }
}
