//! What is on the map.

use serde::{Deserialize, Serialize};

use super::{Point, Rules};
use crate::Seat;

/// The name of a shot, a coin or the treasure, which nothing else in its match ever has.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Id(pub u32);

/// What an agent holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    /// Nothing, as at the start.
    #[default]
    Nothing,
    /// Fires one shot a tick.
    Cannon,
    /// Cuts whoever it touches, at every step.
    Blade,
}

/// Whether an agent is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    /// It is.
    Alive,
    /// It will be again.
    Dead {
        /// Steps until it respawns.
        steps_left: u16,
    },
    /// Its player has left the match.
    Gone,
}

/// A player's piece.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// Whether it is in play.
    pub life: Life,
    /// Its health, which is 0 unless it is alive.
    pub health: u16,
    /// Its points in this game.
    pub score: u32,
    /// Its centre, or where it fell.
    pub position: Point,
    /// Where it is heading. Neither arriving nor a wall clears this.
    pub destination: Option<Point>,
    /// What it holds.
    pub weapon: Weapon,
    /// Where its blade points, held or not, in radians from +x toward +y.
    pub blade_angle: f64,
}

impl Agent {
    /// A new agent at `position`.
    pub fn new(position: Point, rules: &Rules) -> Self {
        Self {
            life: Life::Alive,
            health: rules.health,
            score: 0,
            position,
            destination: None,
            weapon: Weapon::Nothing,
            blade_angle: 0.0,
        }
    }

    /// Whether it is in play.
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// The far end of its blade's centre line, which starts at [`position`](Self::position).
    pub fn blade_tip(&self, rules: &Rules) -> Point {
        self.position.along(self.blade_angle, rules.blade_length)
    }

    /// Whether its blade, held or not, touches an agent at `other`.
    pub(super) fn blade_touches(&self, other: Point, rules: &Rules) -> bool {
        let (length, width, half) =
            (rules.blade_length / 2.0, rules.blade_width / 2.0, rules.agent_size / 2.0);
        if !self.position.touches(4.0 * length + 2.0 * width, other, rules.agent_size) {
            return false;
        }
        // Two rectangles touch unless there is a gap along a side of one of them.
        let Point { x: cos, y: sin } = Point::default().along(self.blade_angle, 1.0);
        let dx = other.x - (self.position.x + cos * length);
        let dy = other.y - (self.position.y + sin * length);
        let slanted = half * (cos.abs() + sin.abs());
        dx.abs() <= half + length * cos.abs() + width * sin.abs()
            && dy.abs() <= half + length * sin.abs() + width * cos.abs()
            && (dx * cos + dy * sin).abs() <= length + slanted
            && (dy * cos - dx * sin).abs() <= width + slanted
    }
}

/// A shot in flight. Only its age changes, so that a delta need not mention it twice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Its name.
    pub id: Id,
    /// Who fired it.
    pub owner: Seat,
    /// Where it was fired from.
    pub origin: Point,
    /// Where it vanishes, if it gets that far.
    pub target: Point,
    /// How many steps it has flown.
    pub age: u16,
}

impl Shot {
    /// Its centre.
    pub fn position(&self, rules: &Rules) -> Point {
        self.origin.toward(self.target, rules.shot_speed * f64::from(self.age))
    }
}

/// A coin, or the treasure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Coin {
    /// Its name.
    pub id: Id,
    /// Its centre.
    pub position: Point,
    /// The points that its takers share.
    pub value: u16,
}

/// Everything on the map but the walls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// Each seat's agent.
    pub agents: Vec<Agent>,
    /// The shots, in the order of their ids.
    pub shots: Vec<Shot>,
    /// The coins in the order of their ids or, in the second phase, the treasure until it is taken.
    pub coins: Vec<Coin>,
}

impl Field {
    /// The agents in play, with their seats.
    pub fn living(&self) -> impl Iterator<Item = (Seat, &Agent)> + Clone {
        Seat::all(self.agents.len()).zip(&self.agents).filter(|(_, agent)| agent.is_alive())
    }
}
