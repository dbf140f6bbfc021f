//! The numbers that a match is played by, and what players may choose of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Setting, Settings, Values};

/// How long a tick lasts.
pub const TICK: Duration = Duration::from_millis(300);
/// Steps in a tick.
pub const STEPS: u16 = 10;
/// The most agents in a match.
pub const MOST_AGENTS: usize = 16;

pub(super) const SETTINGS: &[Setting] = &[
    Setting::players(1, MOST_AGENTS as u32, "2"),
    Setting {
        key: "ticks",
        help: "The length of the game: 200 ticks are a minute.",
        values: Values::OneOf(&["10", "20", "50", "100", "200", "300", "600", "900"]),
        default: "900",
    },
    Setting::WAIT,
];

/// One of the two parts of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Coins lie about the maze.
    Discovery,
    /// Everyone races for the treasure.
    Acquisition,
}

/// The numbers that a match is played by. Lengths are in units, and speeds in units a step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rules {
    /// Whether a tick waits for every player, the dead too.
    pub waits: bool,
    /// The last tick of the game, unless the treasure is taken sooner.
    pub ticks: u16,
    /// The last tick with coins, after which the treasure appears.
    pub discovery_ticks: u16,
    /// The side of an agent's square.
    pub(crate) agent_size: f64,
    /// How far an agent moves in a step.
    pub(crate) agent_speed: f64,
    /// The health that an agent spawns with.
    pub health: u16,
    /// Steps from a death to the respawn.
    pub(crate) respawn_steps: u16,
    /// The side of a shot's square.
    pub(crate) shot_size: f64,
    /// How far a shot flies in a step.
    pub shot_speed: f64,
    /// The most steps that a shot flies for.
    pub(crate) shot_steps: u16,
    /// The health that a shot takes, and the points that it earns.
    pub(crate) shot_damage: u16,
    /// How far a blade reaches from its agent's centre.
    pub(crate) blade_length: f64,
    /// How wide a blade is.
    pub(crate) blade_width: f64,
    /// The health that a blade takes in a step, and the points that it earns.
    pub(crate) blade_damage: u16,
    /// How many coins lie about.
    pub(crate) coins: u8,
    /// The side of a coin's square.
    pub(crate) coin_size: f64,
    /// The points for a coin.
    pub(crate) coin_value: u16,
    /// The side of the treasure's square.
    pub(crate) treasure_size: f64,
    /// The points for the treasure.
    pub treasure_value: u16,
    /// Maze moves from the treasure to where agents spawn once it has appeared.
    pub(crate) treasure_moves: u8,
}

impl Rules {
    /// The full game.
    pub const STANDARD: Self = Self {
        waits: false,
        ticks: 900,
        discovery_ticks: 720,
        agent_size: 1.0,
        agent_speed: 0.0345,
        health: 100,
        respawn_steps: 167,
        shot_size: 0.35,
        shot_speed: 0.09,
        shot_steps: 167,
        shot_damage: 15,
        blade_length: 2.0,
        blade_width: 0.25,
        blade_damage: 4,
        coins: 30,
        coin_size: 0.5,
        coin_value: 40,
        treasure_size: 4.0,
        treasure_value: 1200,
        treasure_moves: 4,
    };

    /// The rules that checked `settings` ask for.
    pub(crate) fn new(settings: &Settings) -> Self {
        let ticks = settings.word("ticks").parse().unwrap_or(Self::STANDARD.ticks);
        // One player must not hold up an arena.
        let waits = settings.flag(Setting::WAIT.key) && !settings.is_open();
        Self { waits, ticks, discovery_ticks: ticks - ticks / 5, ..Self::STANDARD }
    }

    /// The phase once `tick` ticks have been played.
    pub(super) fn phase(&self, tick: u16) -> Phase {
        if tick < self.discovery_ticks { Phase::Discovery } else { Phase::Acquisition }
    }

    /// How far a shot can fly.
    pub(super) fn shot_range(&self) -> f64 {
        self.shot_speed * f64::from(self.shot_steps)
    }
}
