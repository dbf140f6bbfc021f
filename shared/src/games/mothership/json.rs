//! Mothership as bots see it: flat lists in place of elements and components.

use serde::{Deserialize, Serialize};

use super::{
    Action, Board, Build, Mothership, Order, Orders, Resource, Rules, Terrain, Unit, UnitOrder,
    View,
};
use crate::bot::BotJson;
use crate::world::Id;
use crate::{Seat, Tile};

/// All that one seat knows of a match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct JsonView {
    /// Your seat.
    seat: Seat,
    /// The size of the sea.
    board: Board,
    /// Its reefs and deeps.
    terrain: Terrain,
    /// Each seat's standing, in order.
    players: Vec<Standing>,
    /// The units in sight, yours included.
    units: Vec<Piece>,
    /// Every Island and Shipyard.
    resources: Vec<Resource>,
    /// Your build queue.
    queue: Vec<Build>,
    /// The numbers of this match.
    rules: Rules,
}

/// What everyone knows about a player.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Standing {
    /// Their seat.
    seat: Seat,
    /// Whether they are still in the match.
    afloat: bool,
    /// Where their Mothership began.
    start: Tile,
    /// What they have to spend.
    credits: u32,
    /// The credits that they gain each round.
    income: u32,
    /// How many units they may have besides the Mothership, at the usual prices.
    fleet_cap: usize,
}

/// A unit on the board.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Piece {
    #[serde(flatten)]
    unit: Unit,
    /// Its standing order, if it is yours.
    order: Option<Task>,
}

/// All of one seat's changes in one round. What it leaves out carries on as before.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object with \"units\" or \"queue\"")]
pub struct JsonOrders {
    /// New standing orders, at most one for each unit.
    #[serde(default)]
    units: Vec<Assignment>,
    /// The whole build queue, if it changes.
    queue: Option<Vec<Build>>,
}

/// A new standing order for one unit.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(expecting = "an object with \"unit\" and \"do\"")]
struct Assignment {
    /// The id of one of your units.
    unit: Id,
    #[serde(flatten)]
    task: Task,
}

/// What a unit does, round after round, until it is done or told otherwise.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
enum Task {
    /// Stay and attack.
    Hold {},
    /// Go to a tile and fire from there, at `target` if it is in range.
    Attack { to: Tile, target: Option<Id> },
    /// Go to a resource and take it.
    Capture { to: Tile },
    /// Go to a tile and hold fire there, repairing if it is your resource.
    Wait { to: Tile },
    /// Close to range of an enemy and attack it.
    Chase { target: Id },
}

impl From<Order> for Task {
    fn from(order: Order) -> Self {
        match order {
            Order::Hold => Self::Hold {},
            Order::Go { to, action: Action::Attack { target } } => Self::Attack { to, target },
            Order::Go { to, action: Action::Capture } => Self::Capture { to },
            Order::Go { to, action: Action::Wait } => Self::Wait { to },
            Order::Chase { target } => Self::Chase { target },
        }
    }
}

impl From<Task> for Order {
    fn from(task: Task) -> Self {
        match task {
            Task::Hold {} => Self::Hold,
            Task::Attack { to, target } => Self::Go { to, action: Action::Attack { target } },
            Task::Capture { to } => Self::Go { to, action: Action::Capture },
            Task::Wait { to } => Self::Go { to, action: Action::Wait },
            Task::Chase { target } => Self::Chase { target },
        }
    }
}

impl From<JsonOrders> for Orders {
    fn from(JsonOrders { units, queue }: JsonOrders) -> Self {
        let order = |Assignment { unit, task }| UnitOrder { unit, order: task.into() };
        Self { units: units.into_iter().map(order).collect(), queue }
    }
}

impl BotJson for Mothership {
    type JsonView = JsonView;
    type JsonOrders = JsonOrders;

    fn show(view: &View) -> JsonView {
        let seat = view.seat.unwrap_or(Seat(0));
        let players =
            Seat::all(view.players.len()).zip(&view.players).map(|(seat, player)| Standing {
                seat,
                afloat: player.afloat,
                start: player.start,
                credits: player.credits,
                income: view.income(seat),
                fleet_cap: view.fleet_cap(seat),
            });
        let units = view.units().map(|unit| Piece {
            unit,
            order: (Some(unit.owner) == view.seat)
                .then(|| view.order(&Orders::default(), unit.id).into()),
        });
        JsonView {
            seat,
            board: view.board,
            terrain: view.terrain.clone(),
            players: players.collect(),
            units: units.collect(),
            resources: view.resources().collect(),
            queue: view.queue.clone(),
            rules: view.rules.clone(),
        }
    }
}
