//! What one viewer knows of a match, and what a tick changes in it: a shot or a coin is sent once.

use serde::{Deserialize, Serialize};

use super::{
    Agent, Coin, Field, Grid, Id, Life, Phase, Point, Rules, STEPS, Saved, Shot, Walls, Weapon,
};
use crate::game::Replica;
use crate::{DecodeError, Seat};

/// What one viewer knows of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The numbers that it is played by.
    pub rules: Rules,
    /// The viewer's seat, if they play.
    pub seat: Option<Seat>,
    /// How many ticks have been played.
    pub tick: u16,
    /// The counts of walls.
    pub grid: Grid,
    /// The viewer's own agent, alive or not, if they play.
    pub own: Option<Agent>,
    /// The viewer's store.
    pub saved: Saved,
    /// What is on the map. A dead agent sees none of it until it respawns or the match ends.
    pub field: Option<Field>,
    /// The maze, once the match is over.
    pub walls: Option<Walls>,
}

impl View {
    /// The phase that the next tick belongs to.
    pub fn phase(&self) -> Phase {
        self.rules.phase(self.tick)
    }

    /// The living agents other than the viewer's, with their seats.
    pub fn enemies(&self) -> impl Iterator<Item = (Seat, &Agent)> + Clone {
        self.field.iter().flat_map(Field::living).filter(|&(seat, _)| Some(seat) != self.seat)
    }

    /// The coins in sight or, in the second phase, the treasure.
    pub fn coins(&self) -> &[Coin] {
        self.field.as_ref().map_or(&[], |field| &field.coins)
    }

    /// `shots` as they would be at `tick`, if they all flew on.
    fn flown(&self, shots: &[Shot], tick: u16) -> Vec<Shot> {
        let steps = tick.saturating_sub(self.tick).saturating_mul(STEPS);
        shots.iter().map(|shot| Shot { age: shot.age.saturating_add(steps), ..*shot }).collect()
    }
}

/// More shots, or coins, than any valid rules allow at once.
const MOST_PIECES: usize = 1024;

/// What a step changes in a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delta {
    tick: u16,
    /// The store, if it changed.
    saved: Option<Saved>,
    walls: Option<Walls>,
    change: FieldDelta,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum FieldDelta {
    Hidden { own: Option<Agent> },
    Whole(Field),
    Changed { agents: Vec<(Seat, Change)>, shots: ListDelta<Shot>, coins: ListDelta<Coin> },
}

/// A new value for one field of an agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Change {
    Life(Life),
    Health(u16),
    Score(u32),
    Position(Point),
    Destination(Option<Point>),
    Weapon(Weapon),
    BladeAngle(f64),
}

impl Change {
    fn between(old: &Agent, new: &Agent) -> impl Iterator<Item = Self> + use<> {
        let [old, new] = [*old, *new].map(|agent| {
            let Agent { life, health, score, position, destination, weapon, blade_angle } = agent;
            [
                Self::Life(life),
                Self::Health(health),
                Self::Score(score),
                Self::Position(position),
                Self::Destination(destination),
                Self::Weapon(weapon),
                Self::BladeAngle(blade_angle),
            ]
        });
        old.into_iter().zip(new).filter(|(old, new)| old != new).map(|(_, new)| new)
    }

    fn apply(self, agent: &mut Agent) {
        match self {
            Self::Life(life) => agent.life = life,
            Self::Health(health) => agent.health = health,
            Self::Score(score) => agent.score = score,
            Self::Position(position) => agent.position = position,
            Self::Destination(destination) => agent.destination = destination,
            Self::Weapon(weapon) => agent.weapon = weapon,
            Self::BladeAngle(angle) => agent.blade_angle = angle,
        }
    }
}

/// What left a list that is in the order of its ids, and what joined it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ListDelta<T> {
    gone: Vec<Id>,
    new: Vec<T>,
}

impl<T: Copy + PartialEq> ListDelta<T> {
    fn between(old: &[T], newer: &[T], id: fn(&T) -> Id) -> Self {
        let (mut gone, mut newer) = (Vec::new(), newer.iter().peekable());
        // Ids only grow, so whatever stays comes before whatever is new.
        for piece in old {
            if newer.next_if_eq(&piece).is_none() {
                gone.push(id(piece));
            }
        }
        Self { gone, new: newer.copied().collect() }
    }

    fn apply(self, pieces: &mut Vec<T>, id: fn(&T) -> Id) -> Result<(), DecodeError> {
        let mut gone = self.gone.into_iter().peekable();
        pieces.retain(|piece| gone.next_if_eq(&id(piece)).is_none());
        if gone.next().is_some() || pieces.len() + self.new.len() > MOST_PIECES {
            return Err(DecodeError);
        }
        pieces.extend(self.new);
        Ok(())
    }
}

impl Replica for View {
    type Delta = Delta;

    fn delta(&self, newer: &Self) -> Delta {
        let tick = newer.tick;
        let change = match (&self.field, &newer.field) {
            (_, None) => FieldDelta::Hidden { own: newer.own },
            (Some(old), Some(new)) if old.agents.len() == new.agents.len() => FieldDelta::Changed {
                agents: (Seat::all(old.agents.len()).zip(old.agents.iter().zip(&new.agents)))
                    .flat_map(|(seat, (old, new))| {
                        Change::between(old, new).map(move |c| (seat, c))
                    })
                    .collect(),
                shots: ListDelta::between(&self.flown(&old.shots, tick), &new.shots, |it| it.id),
                coins: ListDelta::between(&old.coins, &new.coins, |it| it.id),
            },
            (_, Some(new)) => FieldDelta::Whole(new.clone()),
        };
        let saved = (self.saved != newer.saved).then(|| newer.saved.clone());
        Delta { tick, saved, walls: newer.walls, change }
    }

    fn apply(&mut self, Delta { tick, saved, walls, change }: Delta) -> Result<(), DecodeError> {
        let seen = |field: Field| {
            (self.seat.and_then(|seat| field.agents.get(seat.index()).copied()), Some(field))
        };
        (self.own, self.field) = match change {
            FieldDelta::Hidden { own } => (own, None),
            FieldDelta::Whole(field) => seen(field),
            FieldDelta::Changed { agents, shots, coins } => {
                let mut field = self.field.clone().ok_or(DecodeError)?;
                for (seat, change) in agents {
                    change.apply(field.agents.get_mut(seat.index()).ok_or(DecodeError)?);
                }
                field.shots = self.flown(&field.shots, tick);
                shots.apply(&mut field.shots, |it| it.id)?;
                coins.apply(&mut field.coins, |it| it.id)?;
                seen(field)
            }
        };
        (self.tick, self.walls) = (tick, walls);
        if let Some(saved) = saved {
            self.saved = saved;
        }
        Ok(())
    }
}
