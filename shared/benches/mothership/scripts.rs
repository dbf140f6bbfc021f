//! Players with one idea each. All but the newcomer leave the rest to a computer player, so that
//! they expand, aim and repair as well as it does.

use std::fmt;

use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::games::mothership::{
    Action, Build, Kind, Mothership, Order, Orders, Resource, Unit, View,
};
use ironwake_shared::{Dice, Tile};

/// Anyone who can take a seat.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Player {
    Computer(Level),
    /// Builds from the first round, and throws waves of three at the enemy's Mothership.
    Rush,
    /// Takes its own side of the map, fills its fleet with counters and waits for the storm.
    Turtle,
    /// Plays as this level does, with one kind of unit.
    Only(Kind, Level),
    /// Takes what is near, builds at random, and from round 12 sends everything at the enemy.
    Newcomer,
}

impl Player {
    pub(crate) fn computer(self, mut dice: Dice) -> Box<dyn Computer<Mothership>> {
        let level = match self {
            Self::Computer(level) => return Mothership::computer(level, dice),
            Self::Only(_, level) => level,
            Self::Rush | Self::Turtle | Self::Newcomer => Level::Normal,
        };
        let adviser = Mothership::computer(level, Dice::new(dice.seed()));
        Box::new(Script { player: self, adviser, dice, attacking: false })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(level) => write!(f, "{level}"),
            Self::Rush => f.write_str("rush"),
            Self::Turtle => f.write_str("turtle"),
            Self::Only(kind, level) => write!(f, "{level} with only {kind}s"),
            Self::Newcomer => f.write_str("newcomer"),
        }
    }
}

struct Script {
    player: Player,
    adviser: Box<dyn Computer<Mothership>>,
    dice: Dice,
    /// Whether a wave of the rush is under way.
    attacking: bool,
}

impl Computer<Mothership> for Script {
    fn orders(&mut self, view: &View) -> Orders {
        match self.player {
            Player::Computer(_) => self.adviser.orders(view),
            Player::Rush => self.rush(view),
            Player::Turtle => self.turtle(view),
            Player::Only(kind, _) => {
                Orders { queue: Some(builds(view, |k| k == kind)), ..self.adviser.orders(view) }
            }
            Player::Newcomer => self.newcomer(view),
        }
    }
}

impl Script {
    fn rush(&mut self, view: &View) -> Orders {
        const WAVE: usize = 3;
        let mut orders = self.adviser.orders(view);
        if orders.queue(view).is_empty() {
            orders.queue = Some(builds(view, |kind| kind == Kind::Jet));
        }
        self.attacking = fleet(view).count() >= if self.attacking { WAVE - 1 } else { WAVE };
        let Some(target) = quarry(view).filter(|_| self.attacking) else { return orders };
        // The wave keeps together on the way, so that it is not sunk one unit at a time.
        let gap = |unit: Unit| unit.at.distance(target.at);
        let rear = fleet(view).take(WAVE).map(gap).max().unwrap_or(0);
        for unit in fleet(view) {
            let is_ahead = gap(unit) > 6 && gap(unit) + 4 < rear;
            let chase = Order::Chase { target: target.id };
            let is_fighting = view.order(&orders, unit.id).target().is_some() && gap(unit) > 5;
            if !is_fighting {
                orders.give(unit.id, if is_ahead { Order::Hold } else { chase });
            }
        }
        orders
    }

    /// The adviser is shown nothing beyond the home waters, so it wants nothing there.
    fn turtle(&mut self, view: &View) -> Orders {
        const HOME_WATERS: u16 = 7;
        let is_near = |tile: Tile, margin| tile.distance(home(view)) <= HOME_WATERS + margin;
        let mut narrow = view.clone();
        narrow.sea.retain(|element| match element.components.site {
            Some(_) => is_near(element.at, 0),
            None => element.owner == view.seat || is_near(element.at, 4),
        });
        let mut orders = self.adviser.orders(&narrow);
        for given in &mut orders.units {
            if matches!(given.order, Order::Go { to, .. } if !is_near(to, 2)) {
                given.order = Order::Hold;
            }
        }
        orders
    }

    /// It never repairs, retreats, guards or picks a target.
    fn newcomer(&mut self, view: &View) -> Orders {
        const ALL_IN: u16 = 12;
        let ship = if self.dice.fraction() < 0.5 { Kind::Destroyer } else { Kind::Submarine };
        let mut queue = builds(view, |kind| kind == ship || kind == Kind::Jet);
        queue.sort_by_cached_key(|_| self.dice.fraction().to_bits());
        let mut orders = Orders { queue: Some(queue), ..Orders::default() };

        let is_prize = |r: &Resource| r.owner != view.seat && r.at.distance(home(view)) <= 5;
        let mut prizes: Vec<_> = view.resources().filter(is_prize).map(|r| r.at).collect();
        for unit in view.own_units() {
            let class = view.rules.units[unit.kind];
            prizes.sort_by_key(|prize| std::cmp::Reverse(prize.distance(unit.at)));
            let target = quarry(view).filter(|_| view.round >= ALL_IN && !class.flagship);
            if let Some(target) = target {
                orders.give(unit.id, Order::Chase { target: target.id });
            } else if let Some(to) = prizes.pop_if(|_| class.captures) {
                orders.give(unit.id, Order::Go { to, action: Action::Capture });
            } else if view.resource_at(unit.at).is_some() {
                let is_water = |&tile: &Tile| view.resource_at(tile).is_none();
                let to = view.reach(unit).filter(is_water).find(|&t| view.unit_at(t).is_none());
                let action = Action::Attack { target: None };
                orders.give(unit.id, to.map_or(Order::Hold, |to| Order::Go { to, action }));
            }
        }
        orders
    }
}

fn home(view: &View) -> Tile {
    view.seat.and_then(|seat| view.player(seat)).expect("a seat").start
}

fn fleet(view: &View) -> impl Iterator<Item = Unit> {
    view.own_units().filter(|unit| unit.kind != Kind::Mothership)
}

fn quarry(view: &View) -> Option<Unit> {
    view.units().find(|unit| unit.kind == Kind::Mothership && Some(unit.owner) != view.seat)
}

/// An entry for each builder that can build a wanted kind, the one furthest forward first.
fn builds(view: &View, is_wanted: impl Fn(Kind) -> bool) -> Vec<Build> {
    let mut builders: Vec<_> = view.builders().collect();
    builders.sort_by_key(|&(_, at, _)| at.distance(view.board.centre()));
    let entry = |(builder, _, means)| {
        Some(Build { builder, kind: view.rules.built_by(means).find(|&kind| is_wanted(kind))? })
    };
    builders.into_iter().filter_map(entry).collect()
}
