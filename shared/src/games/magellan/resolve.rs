//! One tick: the messages, then ten steps, each part of which is simultaneous for everyone.

use std::collections::BTreeMap;

use super::{Agent, Coin, Event, Life, Orders, Phase, Point, STEPS, Shot, State, Weapon};
use crate::Seat;

/// Plays one tick, and tells what happened in it.
pub(super) fn tick(state: &mut State, orders: &[Option<Orders>]) -> Vec<Event> {
    let mut tick = Tick { state, damage: BTreeMap::new(), events: Vec::new() };
    for seat in tick.state.arrivals.clone() {
        if let Some(Some(orders)) = orders.get(seat.index()) {
            tick.obey(seat, orders);
        }
    }
    for _ in 0..STEPS {
        tick.move_agents();
        tick.fly_shots();
        tick.swing_blades();
        tick.remove_the_dead();
        tick.collect();
        if tick.state.is_treasure_taken() {
            break;
        }
        tick.respawn(|life| life == Life::Dead { steps_left: 0 });
    }
    tick.state.tick += 1;
    if tick.state.tick == tick.state.rules.discovery_ticks {
        tick.uncover_treasure();
    }
    let hit = |((by, victim, weapon), damage)| Event::Hit { by, victim, weapon, damage };
    tick.damage.into_iter().map(hit).chain(tick.events).collect()
}

struct Tick<'a> {
    state: &'a mut State,
    /// The damage so far, by attacker, victim and weapon.
    damage: BTreeMap<(Seat, Seat, Weapon), u32>,
    events: Vec<Event>,
}

impl Tick<'_> {
    fn agent(&mut self, seat: Seat) -> &mut Agent {
        &mut self.state.field.agents[seat.index()]
    }

    fn obey(&mut self, seat: Seat, orders: &Orders) {
        if !self.agent(seat).is_alive() {
            return;
        }
        self.state.stores[seat.index()].write(&orders.save);
        let agent = self.agent(seat);
        agent.destination = orders.dest.and_then(Point::clamped);
        match (orders.switch, agent.weapon) {
            (Some(weapon), _) => agent.weapon = weapon,
            (None, Weapon::Nothing) => {}
            (None, Weapon::Blade) => {
                let angle = orders.rotate_blade.filter(|angle| angle.is_finite());
                agent.blade_angle = angle.unwrap_or(agent.blade_angle);
            }
            (None, Weapon::Cannon) => {
                let origin = agent.position;
                if let Some(target) = orders.shoot.and_then(Point::clamped) {
                    let id = self.state.new_id();
                    self.state.field.shots.push(Shot { id, owner: seat, origin, target, age: 0 });
                }
            }
        }
    }

    /// Moves the living, and brings the dead a step nearer to their return.
    fn move_agents(&mut self) {
        let State { rules, maze, field, .. } = &mut *self.state;
        for agent in &mut field.agents {
            match (&mut agent.life, agent.destination) {
                (Life::Alive, Some(destination)) => {
                    let next = agent.position.toward(destination, rules.agent_speed);
                    if !maze.walls.stop(next, rules.agent_size) {
                        agent.position = next;
                    }
                }
                (Life::Dead { steps_left }, _) => *steps_left = steps_left.saturating_sub(1),
                _ => {}
            }
        }
    }

    fn fly_shots(&mut self) {
        let rules = self.state.rules;
        let mut shots = std::mem::take(&mut self.state.field.shots);
        shots.retain_mut(|shot| {
            shot.age += 1;
            let position = shot.position(&rules);
            let has_hit = self.strike(shot.owner, Weapon::Cannon, rules.shot_damage, |enemy| {
                position.touches(rules.shot_size, enemy, rules.agent_size)
            });
            !has_hit && position != shot.target && shot.age < rules.shot_steps
        });
        self.state.field.shots = shots;
    }

    fn swing_blades(&mut self) {
        let rules = self.state.rules;
        for seat in Seat::all(self.state.field.agents.len()) {
            let agent = *self.agent(seat);
            if agent.is_alive() && agent.weapon == Weapon::Blade {
                let touches = |enemy| agent.blade_touches(enemy, &rules);
                self.strike(seat, Weapon::Blade, rules.blade_damage, touches);
            }
        }
    }

    /// Hurts every living enemy at a place that the weapon `touches`, and says if there was one.
    /// Nobody dies yet, so the order of the strikes in a step does not matter.
    fn strike(
        &mut self,
        by: Seat,
        weapon: Weapon,
        damage: u16,
        touches: impl Fn(Point) -> bool,
    ) -> bool {
        let agents = &mut self.state.field.agents;
        let mut points = 0;
        for (victim, agent) in Seat::all(agents.len()).zip(agents) {
            if touches(agent.position) && victim != by && agent.is_alive() {
                agent.health = agent.health.saturating_sub(damage);
                *self.damage.entry((by, victim, weapon)).or_default() += u32::from(damage);
                points += u32::from(damage);
            }
        }
        self.award(by, points);
        points > 0
    }

    fn award(&mut self, seat: Seat, points: u32) {
        let score = &mut self.agent(seat).score;
        *score = score.saturating_add(points);
    }

    fn remove_the_dead(&mut self) {
        let State { rules, field, .. } = &mut *self.state;
        for (victim, agent) in Seat::all(field.agents.len()).zip(&mut field.agents) {
            if agent.is_alive() && agent.health == 0 {
                agent.life = Life::Dead { steps_left: rules.respawn_steps };
                self.events.push(Event::Died { victim });
            }
        }
    }

    fn collect(&mut self) {
        let (rules, phase) = (self.state.rules, self.state.phase());
        let size = match phase {
            Phase::Discovery => rules.coin_size,
            Phase::Acquisition => rules.treasure_size,
        };
        let mut coins = std::mem::take(&mut self.state.field.coins);
        let before = coins.len();
        coins.retain(|&coin| {
            let takers: Vec<_> = (self.state.field.living())
                .filter(|(_, agent)| coin.position.touches(size, agent.position, rules.agent_size))
                .map(|(seat, _)| seat)
                .collect();
            for &by in &takers {
                let points = u32::from(coin.value) / takers.len() as u32;
                self.award(by, points);
                self.events.push(Event::Collected { by, coin, points });
            }
            takers.is_empty()
        });
        let taken = before - coins.len();
        self.state.field.coins = coins;
        if phase == Phase::Discovery {
            (0..taken).for_each(|_| self.state.drop_coin());
        }
    }

    fn respawn(&mut self, is_due: impl Fn(Life) -> bool) {
        for place in 0..self.state.arrivals.len() {
            let seat = self.state.arrivals[place];
            let Agent { life, score, weapon, .. } = *self.agent(seat);
            if is_due(life) {
                let new = Agent::new(self.state.spawn_point(), &self.state.rules);
                *self.agent(seat) = Agent { score, weapon, ..new };
                self.events.extend((life != Life::Alive).then_some(Event::Respawned { seat }));
            }
        }
    }

    fn uncover_treasure(&mut self) {
        let treasure = Coin {
            id: self.state.new_id(),
            position: Point::centre_of(self.state.maze.treasure),
            value: self.state.rules.treasure_value,
        };
        self.state.field.shots.clear();
        self.state.field.coins = vec![treasure];
        self.respawn(|life| life != Life::Gone);
        self.events.push(Event::TreasureAppeared { treasure });
    }
}
