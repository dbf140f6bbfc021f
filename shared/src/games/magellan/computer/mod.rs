//! The computer player.
//!
//! It charts the maze with a [`Pilot`], as a person does, and adds what it can deduce. From the
//! chances of the edges still unknown it picks a waypoint, which it keeps until it arrives or learns
//! more. [`Params`] says how much of this a level does.

mod chances;
mod combat;
mod deduction;
mod navigator;
mod params;
#[cfg(test)]
mod tests;

use self::chances::Chances;
use self::navigator::Bends;
pub(super) use self::params::Params;
use super::pilot::movement::Movement;
use super::{Agent, Chart, Coin, Course, Magellan, Orders, Phase, Pilot, Point, View};
use crate::game::Computer;
use crate::{Dice, Tile};

/// The ticks for which an idle level either rests or moves.
const REST_TICKS: u16 = 6;

/// Plays one agent from its views alone, starting at any tick.
pub(super) struct ComputerPlayer {
    params: Params,
    dice: Dice,
    pilot: Pilot,
    /// The chart as it was when nothing more could be deduced.
    settled: Option<Chart>,
    /// The tick of the last view in which it was alive, and the agents then.
    sighted: Option<(u16, Vec<Agent>)>,
    /// Where it last spawned, if that was seen and the treasure was out.
    spawn: Option<Tile>,
    leg: Option<Leg>,
    is_resting: bool,
}

/// A waypoint, and what was known when it was chosen.
struct Leg {
    waypoint: Point,
    chart: Chart,
    coins: Vec<Coin>,
}

impl ComputerPlayer {
    pub(super) fn new(params: Params, dice: Dice) -> Self {
        let mut pilot = Pilot::default();
        pilot.course = Course::Collect;
        Self {
            params,
            dice,
            pilot,
            settled: None,
            sighted: None,
            spawn: None,
            leg: None,
            is_resting: false,
        }
    }

    /// Charts all that `view` proves, and returns the enemy to attack, as it is likely to move.
    fn study(&mut self, view: &View, own: &Agent) -> Option<Agent> {
        self.pilot.observe(view);
        let mut target = self.pilot.target(view).copied();
        let agents = view.field.as_ref().map_or_else(Vec::new, |field| field.agents.clone());
        let sighted = self.sighted.replace((view.tick, agents));
        if let Some((then, agents)) = sighted.filter(|_| self.params.studies) {
            for (seat, enemy) in view.enemies() {
                let before = agents.get(seat.index());
                let Some(movement) = before.and_then(|it| Movement::new((then, it), enemy, view))
                else {
                    continue;
                };
                movement.mark(&mut self.pilot.chart);
                if movement.is_held() && target.as_ref() == Some(enemy) {
                    target = Some(Agent { destination: None, ..*enemy });
                }
            }
        }
        if self.settled != Some(self.pilot.chart) {
            deduction::deduce(&mut self.pilot.chart, &view.grid, self.params.studies);
            self.settled = Some(self.pilot.chart);
        }
        if view.phase() == Phase::Discovery {
            self.spawn = None;
        } else if own.destination.is_none() && own.position == Point::centre_of(own.position.cell())
        {
            // Only a guess after taking over, so it sways the route but never marks the chart.
            self.spawn = Some(own.position.cell());
        }
        target
    }

    fn navigate(&mut self, view: &View, own: &Agent, bends: Bends) -> Option<Point> {
        let chart = self.pilot.chart;
        let holds = |leg: &Leg| {
            own.destination == Some(leg.waypoint)
                && own.position != leg.waypoint
                && leg.chart == chart
                && leg.coins == view.coins()
        };
        if !self.leg.as_ref().is_some_and(holds) {
            let mut chances = Chances::new(&chart, &view.grid);
            let spawn = self.spawn.filter(|_| self.params.studies);
            if let (Some(spawn), [treasure]) = (spawn, view.coins()) {
                let moves = view.rules.treasure_moves;
                chances.follow_trail(&chart, spawn, treasure.position.cell(), moves);
            }
            let prizes = view.coins().iter().map(|coin| coin.position);
            let waypoint = navigator::waypoint(own.position, prizes, &chances, bends, &view.rules);
            self.leg = waypoint.map(|waypoint| Leg { waypoint, chart, coins: view.coins().into() });
        }
        self.leg.as_ref().map(|leg| leg.waypoint)
    }
}

impl Computer<Magellan> for ComputerPlayer {
    fn orders(&mut self, view: &View) -> Orders {
        let Some(own) = view.own.filter(Agent::is_alive) else { return Orders::default() };
        let target = self.study(view, &own);
        let Params { bends, duels, idleness, hold_fire, .. } = self.params;
        if view.tick.is_multiple_of(REST_TICKS) {
            self.is_resting = view.tick > 0 && self.dice.fraction() < idleness;
        }
        let mut orders = match bends {
            _ if self.is_resting => Orders::default(),
            Some(bends) => Orders { dest: self.navigate(view, &own, bends), ..Orders::default() },
            None => self.pilot.orders(view),
        };
        let spot = target.filter(|_| self.dice.fraction() >= hold_fire).map(|enemy| {
            if duels { combat::lead(own.position, &enemy, &view.rules) } else { enemy.position }
        });
        combat::fight(&mut orders, &own, spot, duels, &view.rules);
        orders
    }
}
