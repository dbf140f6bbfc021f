//! What the player can ask of a unit, and how a cell turns that into an order or an action.

use ironwake_shared::Tile;
use ironwake_shared::games::outfish::{
    Action, Kind, Order, Resource, Target, Transfer, Unit, View, WIDTH, Ward,
};

/// What a cargo boat carries in one trip, unless the player names an amount.
const USUAL_LOAD: u32 = 20;

/// An order or an action that still lacks its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Task {
    Goto,
    Harvest,
    /// Changes where a harvest loop unloads.
    Deliver,
    Ferry,
    Supply,
    Guard,
    Attack,
    WallFrom,
    WallTo(Tile),
    Move,
    Give,
    Take,
    Fire,
    Ram,
    Build,
    Repair,
    Launch(Kind),
}

/// The goods and the amount for loads, transfers and trades; `None` is all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terms {
    pub(super) resource: Option<Resource>,
    pub(super) amount: Option<u32>,
}

/// What a task comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Standing(Order),
    Once(Action),
    /// It takes another cell.
    Next(Task),
}

impl Task {
    /// What a player most likely means by pointing `unit` at `cell`.
    pub(super) fn obvious(view: &View, unit: Unit, cell: Tile) -> Option<Self> {
        let class = &view.rules.units[unit.kind];
        let is_hostile = unit.side.orient(cell).x >= WIDTH / 2
            || view.unit_at(cell).is_some_and(|it| it.side != unit.side);
        let can_gather = view.deposit_at(cell).is_some_and(|it| class.hold.takes[it.resource]);
        Some(match unit.kind {
            Kind::Hub => return None,
            Kind::Fisher | Kind::Excavator if can_gather => Self::Harvest,
            Kind::Fisher | Kind::Excavator => Self::Goto,
            Kind::Cargo => Self::Ferry,
            Kind::Constructor => Self::WallFrom,
            Kind::Attack if is_hostile => Self::Attack,
            Kind::Attack => Self::Guard,
        })
    }

    /// The task in a menu, and what to point at for it.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Goto => ("Go to", "a place to wait"),
            Self::Harvest => ("Harvest", "a patch to work"),
            Self::Deliver => ("Deliver to", "a cargo boat or the hub"),
            Self::Ferry => ("Ferry", "a post to collect at"),
            Self::Supply => ("Supply", "a post to bring goods to"),
            Self::Guard => ("Guard", "a place or a friend"),
            Self::Attack => ("Attack", "a place to fight towards"),
            Self::WallFrom => ("Wall", "one end of a line"),
            Self::WallTo(_) => ("Wall", "the other end"),
            Self::Move => ("Move", "a place to head for"),
            Self::Give => ("Give", "a friend that it touches"),
            Self::Take => ("Take", "a friend that it touches"),
            Self::Fire => ("Fire", "an enemy or its wall"),
            Self::Ram => ("Ram", "a wall that it touches"),
            Self::Build => ("Build", "a cell for one wall"),
            Self::Repair => ("Repair", "a wall of yours"),
            Self::Launch(_) => ("Launch", "a berth by the hub"),
        }
    }

    /// The command for `unit`, whose standing order is `order`, or the reason why there is none.
    pub(super) fn at(
        self,
        cell: Tile,
        view: &View,
        unit: Unit,
        order: &Order,
        terms: Terms,
    ) -> Result<Command, String> {
        use Command::{Next, Once, Standing};
        let amiss = || format!("Point at {}.", self.words().1);
        let there = view.unit_at(cell).filter(|it| it.id != unit.id);
        let friend = there.filter(|it| it.side == unit.side);
        let (post, load) = (unit.size.fit(cell), terms.amount.unwrap_or(USUAL_LOAD));
        let Terms { resource, amount } = terms;
        let transfer = friend.map(|it| Transfer { partner: it.id, resource, amount });
        Ok(match self {
            Self::Goto => Standing(Order::Goto(post)),
            Self::Harvest => {
                let takes = view.rules.units[unit.kind].hold.takes;
                let deposit = view.deposit_at(cell).filter(|it| takes[it.resource]);
                let resource = deposit.ok_or_else(amiss)?.resource;
                Standing(Order::Harvest { resource, near: cell, depot: None })
            }
            Self::Deliver => {
                let store = friend.filter(|it| matches!(it.kind, Kind::Cargo | Kind::Hub));
                let (Some(store), &Order::Harvest { resource, near, .. }) = (store, order) else {
                    return Err(amiss());
                };
                let depot = store.is_boat().then_some(store.id);
                Standing(Order::Harvest { resource, near, depot })
            }
            Self::Ferry => Standing(Order::Ferry { post, load }),
            Self::Supply => {
                Standing(Order::Supply { post, resource: resource.unwrap_or(Resource::Fish), load })
            }
            Self::Guard => {
                Standing(Order::Guard(friend.map_or(Ward::Cell(cell), |it| Ward::Unit(it.id))))
            }
            Self::Attack => Standing(Order::AttackMove(cell)),
            Self::WallFrom => Next(Self::WallTo(cell)),
            Self::WallTo(from) => {
                let is_row = from.x.abs_diff(cell.x) > from.y.abs_diff(cell.y);
                let to = if is_row { Tile::new(cell.x, from.y) } else { Tile::new(from.x, cell.y) };
                Standing(Order::WallLine { from, to })
            }
            Self::Move => Once(view.situation().obey(unit, &Order::Goto(post))),
            Self::Give => Once(Action::Give(transfer.ok_or_else(amiss)?)),
            Self::Take => Once(Action::Take(transfer.ok_or_else(amiss)?)),
            Self::Fire => {
                let enemy = there.filter(|it| it.side != unit.side);
                Once(Action::Fire(enemy.map_or(Target::Wall(cell), |it| Target::Unit(it.id))))
            }
            Self::Ram => Once(Action::Ram(cell)),
            Self::Build => Once(Action::Build(cell)),
            Self::Repair => Once(Action::Repair(cell)),
            Self::Launch(kind) => Once(Action::Spawn { kind, at: Some(cell) }),
        })
    }
}
