//! Out Fish The Sea as bots see it: flat lists in place of elements and components.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{
    Action, Deposit, Kind, Order, Orders, OutFish, Resource, Rules, Side, Target, Transfer, Unit,
    View, Wall, Ward,
};
use crate::Tile;
use crate::bot::BotJson;
use crate::world::{Facing, Id};

/// All that one side knows of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JsonView {
    /// Your side.
    side: Side,
    /// Both hubs, and every boat.
    units: Vec<Piece>,
    /// Every wall.
    walls: Vec<Wall>,
    /// Every cell of every biome.
    deposits: Vec<Place>,
    /// The numbers of this match.
    rules: Rules,
}

/// A hub or a boat.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Piece {
    #[serde(flatten)]
    unit: Unit,
    /// Its standing order, if it is yours.
    order: Option<Task>,
}

/// A cell that can be harvested.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Place {
    /// Where it is.
    at: Tile,
    #[serde(flatten)]
    deposit: Deposit,
}

/// All of one side's changes in one round. What it leaves out carries on as before.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"standing\" or \"actions\"")]
pub struct JsonOrders {
    /// New standing orders. Of two for one unit, the later counts.
    #[serde(default)]
    standing: Vec<Assignment>,
    /// Actions for this round only, in place of the units' standing orders.
    #[serde(default)]
    actions: Vec<Command>,
}

/// A new standing order for one unit.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(expecting = "an object with \"unit\" and \"do\"")]
struct Assignment {
    /// The id of your hub or of one of your boats.
    unit: Id,
    #[serde(flatten)]
    task: Task,
}

/// One unit's action.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(expecting = "an object with \"unit\" and \"do\"")]
struct Command {
    /// The id of your hub or of one of your boats.
    unit: Id,
    #[serde(flatten)]
    act: Act,
}

/// What a unit does, round after round, until it is done or told otherwise.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Task {
    /// Nothing.
    Idle {},
    /// Travel to a position.
    Goto { to: Tile },
    /// Gather around a cell, and unload at a cargo boat or else at the hub.
    HarvestLoop { resource: Resource, near: Tile, depot: Option<Id> },
    /// Wait at a post until `load` is aboard, and take it to the hub.
    Ferry { post: Tile, load: u32 },
    /// Bring `load` from the hub to a post, and wait there until it is gone.
    Supply { post: Tile, resource: Resource, load: u32 },
    /// Fight whatever comes near a unit of yours or a cell.
    Guard { ward: Mark },
    /// Fight towards a cell.
    AttackMove { to: Tile },
    /// Build and mend a row or a column of walls.
    WallLine { from: Tile, to: Tile },
    /// Launch these boats in turn.
    Queue { kinds: Vec<Kind> },
}

/// What a unit does in one round.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum Act {
    /// Nothing.
    Wait {},
    /// Take steps, given as letters: "EEN".
    Move {
        #[serde(deserialize_with = "steps")]
        #[cfg_attr(test, schemars(with = "String"))]
        path: Vec<Facing>,
    },
    /// Gather from its own cell.
    Harvest {},
    /// Hand goods to a friend that it touches.
    Give(Transfer),
    /// Take goods from a friend that it touches.
    Take(Transfer),
    /// Shoot an enemy unit, or the enemy wall on a cell.
    Fire { target: Mark },
    /// Strike an enemy wall that it touches.
    Ram { at: Tile },
    /// Build a wall.
    Build { at: Tile },
    /// Mend a wall.
    Repair { at: Tile },
    /// Launch a boat.
    Spawn { kind: Kind, at: Option<Tile> },
    /// Buy metal with fish.
    Trade { metal: u32 },
}

/// A unit's id, or a cell's name.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a unit's id, or a position such as \"H4\"")]
enum Mark {
    Unit(Id),
    Cell(Tile),
}

fn steps<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Facing>, D::Error> {
    let step = |letter: char| match letter.to_ascii_uppercase() {
        'N' => Ok(Facing::North),
        'E' => Ok(Facing::East),
        'S' => Ok(Facing::South),
        'W' => Ok(Facing::West),
        _ => Err(de::Error::custom("a path is made of the letters N, E, S and W")),
    };
    String::deserialize(deserializer)?.chars().map(step).collect()
}

impl From<Order> for Task {
    fn from(order: Order) -> Self {
        match order {
            Order::Idle => Self::Idle {},
            Order::Goto(to) => Self::Goto { to },
            Order::Harvest { resource, near, depot } => Self::HarvestLoop { resource, near, depot },
            Order::Ferry { post, load } => Self::Ferry { post, load },
            Order::Supply { post, resource, load } => Self::Supply { post, resource, load },
            Order::Guard(Ward::Cell(cell)) => Self::Guard { ward: Mark::Cell(cell) },
            Order::Guard(Ward::Unit(unit)) => Self::Guard { ward: Mark::Unit(unit) },
            Order::AttackMove(to) => Self::AttackMove { to },
            Order::WallLine { from, to } => Self::WallLine { from, to },
            Order::Queue(kinds) => Self::Queue { kinds },
        }
    }
}

impl From<Task> for Order {
    fn from(task: Task) -> Self {
        match task {
            Task::Idle {} => Self::Idle,
            Task::Goto { to } => Self::Goto(to),
            Task::HarvestLoop { resource, near, depot } => Self::Harvest { resource, near, depot },
            Task::Ferry { post, load } => Self::Ferry { post, load },
            Task::Supply { post, resource, load } => Self::Supply { post, resource, load },
            Task::Guard { ward: Mark::Cell(cell) } => Self::Guard(Ward::Cell(cell)),
            Task::Guard { ward: Mark::Unit(unit) } => Self::Guard(Ward::Unit(unit)),
            Task::AttackMove { to } => Self::AttackMove(to),
            Task::WallLine { from, to } => Self::WallLine { from, to },
            Task::Queue { kinds } => Self::Queue(kinds),
        }
    }
}

impl From<Act> for Action {
    fn from(act: Act) -> Self {
        match act {
            Act::Wait {} => Self::Wait,
            Act::Move { path } => Self::Move(path),
            Act::Harvest {} => Self::Harvest,
            Act::Give(terms) => Self::Give(terms),
            Act::Take(terms) => Self::Take(terms),
            Act::Fire { target: Mark::Unit(unit) } => Self::Fire(Target::Unit(unit)),
            Act::Fire { target: Mark::Cell(cell) } => Self::Fire(Target::Wall(cell)),
            Act::Ram { at } => Self::Ram(at),
            Act::Build { at } => Self::Build(at),
            Act::Repair { at } => Self::Repair(at),
            Act::Spawn { kind, at } => Self::Spawn { kind, at },
            Act::Trade { metal } => Self::Trade(metal),
        }
    }
}

impl From<JsonOrders> for Orders {
    fn from(JsonOrders { standing, actions }: JsonOrders) -> Self {
        Self {
            standing: standing.into_iter().map(|it| (it.unit, it.task.into())).collect(),
            actions: actions.into_iter().map(|it| (it.unit, it.act.into())).collect(),
        }
    }
}

impl BotJson for OutFish {
    type JsonView = JsonView;
    type JsonOrders = JsonOrders;

    fn show(view: &View) -> JsonView {
        let units = view.units().map(|unit| Piece {
            unit,
            order: (Some(unit.side) == view.side).then(|| view.standing(unit.id).clone().into()),
        });
        JsonView {
            side: view.side.unwrap_or(Side::West),
            units: units.collect(),
            walls: view.walls().collect(),
            deposits: view.deposits().map(|(at, deposit)| Place { at, deposit }).collect(),
            rules: view.rules.clone(),
        }
    }
}
