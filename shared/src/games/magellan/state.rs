//! The whole of a match, and the share of it that each viewer gets.

use serde::{Deserialize, Serialize};

use super::map::Maze;
use super::{
    Agent, Coin, Event, Field, Id, Life, MOST_AGENTS, Phase, Point, Rules, Saved, View, WORLD,
};
use crate::game::{Role, Verdict};
use crate::{Dice, Seat, Viewer};

/// Everything about a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) maze: Maze,
    pub(super) dice: Dice,
    /// How many ticks have been played.
    pub(super) tick: u16,
    pub(super) field: Field,
    /// Each seat's store.
    pub(super) stores: Vec<Saved>,
    /// The seats in the order that they joined, in which they are dealt spawn points and ids.
    pub(super) arrivals: Vec<Seat>,
    pub(super) next_id: Id,
    /// Whether agents come and go, so that the last one left plays on.
    pub(super) is_open: bool,
}

impl State {
    /// With no `seats`, the match is an open one.
    pub(super) fn new(rules: Rules, seats: usize, mut dice: Dice) -> Self {
        let agents = if seats == 0 { MOST_AGENTS } else { seats };
        let mut state = Self {
            rules,
            maze: Maze::new(rules.treasure_moves, agents, &mut dice),
            dice,
            tick: 0,
            field: Field::default(),
            stores: Vec::new(),
            arrivals: Vec::new(),
            next_id: Id::default(),
            is_open: seats == 0,
        };
        (0..rules.coins).for_each(|_| state.drop_coin());
        Seat::all(seats).for_each(|seat| drop(state.join(seat)));
        state
    }

    /// Gives `seat` a new agent: it must be the first that has none, or one whose player has left.
    pub(super) fn join(&mut self, seat: Seat) -> Vec<Event> {
        let agent = Agent::new(self.spawn_point(), &self.rules);
        if let Some(earlier) = self.field.agents.get_mut(seat.index()) {
            *earlier = agent;
            self.stores[seat.index()] = Saved::default();
            // They would score for the newcomer.
            self.field.shots.retain(|shot| shot.owner != seat);
            self.arrivals.retain(|&other| other != seat);
        } else {
            self.field.agents.push(agent);
            self.stores.push(Saved::default());
        }
        self.arrivals.push(seat);
        vec![Event::Joined { seat }]
    }

    pub(super) fn phase(&self) -> Phase {
        self.rules.phase(self.tick)
    }

    pub(super) fn new_id(&mut self) -> Id {
        let id = self.next_id;
        self.next_id.0 += 1;
        id
    }

    pub(super) fn spawn_point(&mut self) -> Point {
        match self.phase() {
            Phase::Discovery => self.maze.anywhere.deal(),
            Phase::Acquisition => self.maze.approaches.deal(),
        }
    }

    pub(super) fn drop_coin(&mut self) {
        let position = Point::new(self.dice.fraction() * WORLD, self.dice.fraction() * WORLD);
        let coin = Coin { id: self.new_id(), position, value: self.rules.coin_value };
        self.field.coins.push(coin);
    }

    pub(super) fn is_treasure_taken(&self) -> bool {
        self.phase() == Phase::Acquisition && self.field.coins.is_empty()
    }

    /// The agents whose players have not left.
    fn staying(&self) -> impl Iterator<Item = &Agent> {
        self.field.agents.iter().filter(|agent| agent.life != Life::Gone)
    }

    fn is_over(&self) -> bool {
        let quorum = if self.is_open { 1 } else { 2 };
        let is_deserted = self.staying().count() < self.field.agents.len().min(quorum);
        self.tick >= self.rules.ticks || self.is_treasure_taken() || is_deserted
    }

    pub(super) fn role(&self, seat: Seat) -> Role {
        match self.field.agents.get(seat.index()).map(|agent| agent.life) {
            Some(Life::Alive) => Role::Acts,
            // Or the ticks of a death would pass in no time.
            Some(Life::Dead { .. }) if self.rules.waits => Role::Acts,
            Some(Life::Dead { .. }) => Role::Waits,
            Some(Life::Gone) | None => Role::Out,
        }
    }

    pub(super) fn withdraw(&mut self, seats: &[Seat]) -> Vec<Event> {
        for seat in seats {
            let agent = &mut self.field.agents[seat.index()];
            *agent = Agent { life: Life::Gone, health: 0, destination: None, ..*agent };
        }
        seats.iter().map(|&seat| Event::Left { seat }).collect()
    }

    /// Whoever left has lost, whatever their score.
    pub(super) fn verdicts(&self) -> Option<Vec<Verdict>> {
        let best = self.staying().map(|agent| agent.score).max();
        let leads = |agent: &Agent| agent.life != Life::Gone && Some(agent.score) == best;
        let agents = &self.field.agents;
        let verdict = |agent| match agents.iter().filter(|agent| leads(agent)).count() {
            leaders if leaders == 0 || agents.len() == 1 => Verdict::Draw,
            _ if !leads(agent) => Verdict::Loss,
            1 => Verdict::Win,
            _ => Verdict::Draw,
        };
        self.is_over().then(|| agents.iter().map(verdict).collect())
    }

    /// The seat of `viewer`, if death keeps the field from them.
    pub(super) fn blinded(&self, viewer: Viewer) -> Option<Seat> {
        let is_dead = |agent: &Agent| matches!(agent.life, Life::Dead { .. });
        let seat = viewer.seat().filter(|_| !self.is_over())?;
        self.field.agents.get(seat.index()).is_some_and(is_dead).then_some(seat)
    }

    pub(super) fn view(&self, viewer: Viewer) -> View {
        let whole = self.reveal(viewer);
        View {
            field: whole.field.filter(|_| self.blinded(viewer).is_none()),
            walls: whole.walls.filter(|_| self.is_over()),
            ..whole
        }
    }

    pub(super) fn reveal(&self, viewer: Viewer) -> View {
        let seat = viewer.seat();
        View {
            rules: self.rules,
            seat,
            tick: self.tick,
            grid: self.maze.walls.grid(),
            own: seat.and_then(|seat| self.field.agents.get(seat.index()).copied()),
            saved: seat.and_then(|seat| self.stores.get(seat.index()).cloned()).unwrap_or_default(),
            field: Some(self.field.clone()),
            walls: Some(self.maze.walls),
        }
    }
}
