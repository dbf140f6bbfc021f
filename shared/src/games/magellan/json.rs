//! Magellan as bots see it.

use data_encoding::BASE64;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Agent, Coin, Grid, Id, Life, Magellan, Orders, Phase, Point, Rules, SAVED_BYTES, View, Weapon,
};
use crate::Seat;
use crate::bot::BotJson;

/// All that one seat knows of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JsonView {
    /// The numbers that the match is played by.
    rules: Rules,
    /// How many ticks have been played.
    tick: u16,
    /// The phase that the next tick belongs to.
    phase: Phase,
    /// The counts of walls.
    grid: Grid,
    /// Your 100 private bytes, in base64.
    saved: String,
    /// Your agent.
    own: Option<JsonAgent>,
    /// The other agents, living or dead. Empty while you are dead.
    others: Vec<JsonAgent>,
    /// The shots in flight. Empty while you are dead.
    shots: Vec<JsonShot>,
    /// The coins or, in the second phase, the treasure. Empty while you are dead.
    coins: Vec<Coin>,
    /// The two ends of every wall, once the match is over.
    walls: Option<Vec<[Point; 2]>>,
}

/// A player's piece.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonAgent {
    /// Whose it is.
    seat: Seat,
    /// Its health, which is 0 when it is dead.
    health: u16,
    /// Its points.
    score: u32,
    /// Its centre.
    position: Point,
    /// Where it is heading.
    dest: Option<Point>,
    /// What it holds.
    weapon: Weapon,
    /// Where its blade points, held or not, in radians from +x toward +y.
    blade_angle: f64,
    /// The far end of its blade.
    blade_tip: Point,
}

/// A shot in flight.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct JsonShot {
    /// Its name.
    id: Id,
    /// Who fired it.
    owner: Seat,
    /// Its centre.
    position: Point,
    /// Where it vanishes, if it gets that far.
    target: Point,
}

/// What an agent does in a tick.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct JsonOrders {
    /// The point to head straight for. Without one, the agent stops.
    dest: Option<Point>,
    /// The weapon to take up. It cancels `shoot` and `rotate_blade`, even if it is already held.
    switch: Option<Weapon>,
    /// With the cannon, the point to fire at.
    shoot: Option<Point>,
    /// With the blade, its new angle, in radians from +x toward +y.
    rotate_blade: Option<f64>,
    /// Padded base64 to write over the start of your 100 bytes. Any more is dropped.
    #[serde(deserialize_with = "base64")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    save: Option<Vec<u8>>,
}

fn base64<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Vec<u8>>, D::Error> {
    let bytes = Option::<String>::deserialize(json)?.map(|text| BASE64.decode(text.as_bytes()));
    bytes.transpose().map_err(|_| de::Error::custom("\"save\" is not padded base64"))
}

impl From<JsonOrders> for Orders {
    fn from(JsonOrders { dest, switch, shoot, rotate_blade, save }: JsonOrders) -> Self {
        let save = save.into_iter().flatten().take(SAVED_BYTES).collect();
        Self { dest, switch, shoot, rotate_blade, save }
    }
}

impl BotJson for Magellan {
    type JsonView = JsonView;
    type JsonOrders = JsonOrders;

    fn show(view: &View) -> JsonView {
        let rules = &view.rules;
        let show = |(seat, agent): (Seat, &Agent)| JsonAgent {
            seat,
            health: agent.health,
            score: agent.score,
            position: agent.position,
            dest: agent.destination,
            weapon: agent.weapon,
            blade_angle: agent.blade_angle,
            blade_tip: agent.blade_tip(rules),
        };
        let others = (view.field.iter())
            .flat_map(|field| Seat::all(field.agents.len()).zip(&field.agents))
            .filter(|&(seat, agent)| Some(seat) != view.seat && agent.life != Life::Gone);
        let shots = view.field.iter().flat_map(|field| &field.shots).map(|shot| JsonShot {
            id: shot.id,
            owner: shot.owner,
            position: shot.position(rules),
            target: shot.target,
        });
        JsonView {
            rules: *rules,
            tick: view.tick,
            phase: view.phase(),
            grid: view.grid,
            saved: BASE64.encode(&view.saved.bytes()),
            own: view.seat.zip(view.own.as_ref()).map(show),
            others: others.map(show).collect(),
            shots: shots.collect(),
            coins: view.coins().to_vec(),
            walls: view.walls.map(|walls| walls.iter().map(|edge| edge.ends()).collect()),
        }
    }
}
