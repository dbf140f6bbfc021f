//! Opponents that follow fixed rules of thumb, and share no code with the computer players.

use std::cmp::Reverse;

use ironwake_shared::games::mothership::{
    Action, Build, Kind, Order, Orders, Resource, Site, Unit, View,
};
use ironwake_shared::{Dice, Tile};

/// What sets one script apart from the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Script {
    pub(crate) name: &'static str,
    trick: Option<Trick>,
    /// The one kind that it builds, once it has a ship to take Islands.
    only: Option<Kind>,
    /// How many more units than the enemy it needs to go for their Mothership.
    margin: isize,
    /// How far from its start it takes resources.
    range: u16,
    /// Whether it takes the enemy's Islands before neutral ones, and avoids fights on the way.
    raids: bool,
    /// Whether its Mothership sails with the fleet.
    brawls: bool,
}

/// One idea that can be laid over anyone's orders.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trick {
    /// A Jet hovers near the enemy's Mothership, to draw their fleet home.
    Decoy,
    /// The first build is a Jet.
    EarlyJet,
}

/// Takes what is nearest, builds counters, and attacks whatever it can reach.
pub(crate) const COUNTER: Script = Script {
    name: "counter",
    trick: None,
    only: None,
    margin: 3,
    range: u16::MAX,
    raids: false,
    brawls: false,
};

/// The opponents against which `hard` was tuned.
pub(crate) const KNOWN: [Script; 4] = [
    COUNTER,
    Script { name: "decoy", trick: Some(Trick::Decoy), ..COUNTER },
    Script { name: "early Jet", trick: Some(Trick::EarlyJet), ..COUNTER },
    Script { name: "rush", margin: 0, ..COUNTER },
];

/// Never tune against these.
pub(crate) const HELD_OUT: [Script; 6] = [
    Script { name: "turtle", range: 6, margin: 6, ..COUNTER },
    Script { name: "raider", raids: true, ..COUNTER },
    Script { name: "brawler", brawls: true, margin: 1, ..COUNTER },
    Script { name: "only Jets", only: Some(Kind::Jet), ..COUNTER },
    Script { name: "only Destroyers", only: Some(Kind::Destroyer), ..COUNTER },
    Script { name: "only Submarines", only: Some(Kind::Submarine), ..COUNTER },
];

impl Script {
    pub(crate) fn orders(self, view: &View, dice: &mut Dice) -> Orders {
        let mut orders = Orders { queue: Some(self.builds(view, dice)), ..Orders::default() };
        let is_prize = |it: &Resource| {
            it.owner != view.seat
                && it.at.distance(home(view)) <= self.range
                && view.exposure(it.at, 1) == 0
        };
        let mut prizes = Vec::from_iter(view.resources().filter(is_prize));
        let mut targets = Vec::from_iter(enemies(view));
        for unit in view.own_units() {
            orders.give(unit.id, self.order(view, unit, &mut prizes, &mut targets));
        }
        self.trick.inspect(|trick| trick.apply(view, &mut orders));
        orders
    }

    /// It takes its prize out of `prizes`, and its damage off the HP in `targets`.
    fn order(
        self,
        view: &View,
        unit: Unit,
        prizes: &mut Vec<Resource>,
        targets: &mut [Unit],
    ) -> Order {
        let class = view.rules.units[unit.kind];
        let [own, theirs] = [fleet(view).count(), enemies(view).filter(is_ship).count()];
        let assaults = own >= 3 && own as isize >= theirs as isize + self.margin;
        if view.exposure(unit.at, class.flagship.into()) > 0 {
            return advance(view.board.centre());
        }
        prizes
            .sort_by_key(|it| Reverse((self.raids && it.owner.is_none(), it.at.distance(unit.at))));
        let capture = |it: Resource| Order::Go { to: it.at, action: Action::Capture };
        if class.flagship && !(self.brawls && own >= 3) {
            let is_calm = enemies(view).all(|enemy| enemy.at.distance(unit.at) > 6);
            let prize = prizes.pop_if(|it| is_calm && it.at.distance(home(view)) <= 3);
            return prize.map_or_else(|| stand_clear(view, unit), capture);
        }
        let is_due = |enemy: &&mut Unit| {
            let intrudes = enemy.at.distance(home(view)) <= 3;
            let is_at_hand = view.can_strike(unit, enemy.at) && (assaults || is_ship(enemy));
            enemy.hp > 0 && (intrudes || (is_at_hand && !(self.raids && class.captures)))
        };
        let merit = |enemy: &&mut Unit| {
            let (dealt, taken) = (view.damage(unit, **enemy), view.damage(**enemy, unit));
            (i16::from(dealt) >= enemy.hp, i16::from(dealt) - i16::from(taken), -enemy.hp)
        };
        if let Some(enemy) = targets.iter_mut().filter(is_due).max_by_key(merit) {
            enemy.hp -= i16::from(view.damage(unit, *enemy));
            return Order::Chase { target: enemy.id };
        }
        if assaults {
            return advance(enemy_base(view));
        }
        let escort = || {
            let ships = fleet(view).filter(|it| view.rules.units[it.kind].captures);
            let front = ships.min_by_key(|it| it.at.distance(enemy_base(view)));
            let front = front.filter(|it| it.at.distance(unit.at) > 2);
            front.map_or_else(|| stand_clear(view, unit), |it| advance(it.at))
        };
        prizes.pop_if(|_| class.captures).map_or_else(escort, capture)
    }

    fn builds(self, view: &View, dice: &mut Dice) -> Vec<Build> {
        let captors = fleet(view).filter(|it| view.rules.units[it.kind].captures).count();
        let edge = |kind, enemy: Unit| {
            f64::from(view.rules.damage(kind, enemy.kind))
                - f64::from(view.rules.damage(enemy.kind, kind))
        };
        let merit = |kind: Kind| {
            let is_needed = view.rules.units[kind].captures && captors < 2;
            let is_wanted = self.only == Some(kind) && captors > 0;
            f64::from(100 * u8::from(is_needed) + 150 * u8::from(is_wanted))
                + enemies(view).filter(is_ship).map(|enemy| edge(kind, enemy)).sum::<f64>()
                + dice.fraction()
        };
        let mut kinds = Vec::from_iter(Kind::ALL.into_iter().zip(Kind::ALL.map(merit)));
        kinds.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Without a Shipyard it saves for a ship, unless an enemy is near.
        let is_pressed = enemies(view).any(|enemy| enemy.at.distance(home(view)) <= 6);
        let wanted = kinds.into_iter().take(if is_pressed { 4 } else { 1 });
        wanted.map(|it| builds(view, it.0)).find(|it| !it.is_empty()).unwrap_or_default()
    }
}

impl Trick {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Decoy => "a decoy",
            Self::EarlyJet => "an early Jet",
        }
    }

    pub(crate) fn apply(self, view: &View, orders: &mut Orders) {
        let jet = fleet(view).find(|unit| unit.kind == Kind::Jet);
        match (self, jet) {
            (Self::EarlyJet, _) if view.round > 1 => {}
            (Self::Decoy, None) if view.round % 6 != 5 => {}
            (Self::Decoy, Some(jet)) => {
                let threats = view.threats();
                let cost = |tile: &Tile| {
                    let guns = threats.get(tile).map_or(0, Vec::len) as u16;
                    let off_station = tile.distance(enemy_base(view)).abs_diff(3);
                    (view.exposure(*tile, 0), off_station + guns)
                };
                let post = view.reach(jet).min_by_key(cost).unwrap_or(jet.at);
                orders.give(jet.id, advance(post));
            }
            _ => orders.queue = Some(builds(view, Kind::Jet)),
        }
    }
}

/// Takes what is near, builds at random, and from round 12 sends everything at the enemy. It never
/// repairs, retreats, guards or picks a target, but it does leave the storm.
pub(crate) fn newcomer(view: &View, dice: &mut Dice) -> Orders {
    const ALL_IN: u16 = 12;
    let ship = if dice.flip() { Kind::Destroyer } else { Kind::Submarine };
    let mut queue = [builds(view, ship), builds(view, Kind::Jet)].concat();
    queue.sort_by_cached_key(|_| dice.fraction().to_bits());
    let mut orders = Orders { queue: Some(queue), ..Orders::default() };

    let is_prize = |r: &Resource| r.owner != view.seat && r.at.distance(home(view)) <= 5;
    let mut prizes: Vec<_> = view.resources().filter(is_prize).map(|r| r.at).collect();
    for unit in view.own_units() {
        let class = view.rules.units[unit.kind];
        prizes.sort_by_key(|prize| Reverse(prize.distance(unit.at)));
        let order = if view.exposure(unit.at, 0) > 0 {
            advance(view.board.centre())
        } else if view.round >= ALL_IN && !class.flagship {
            quarry(view).map_or(advance(enemy_base(view)), |it| Order::Chase { target: it.id })
        } else if let Some(to) = prizes.pop_if(|_| class.captures) {
            Order::Go { to, action: Action::Capture }
        } else {
            stand_clear(view, unit)
        };
        orders.give(unit.id, order);
    }
    orders
}

pub(crate) fn advance(to: Tile) -> Order {
    Order::Go { to, action: Action::Attack { target: None } }
}

/// Holds, but not on a Shipyard, where a unit holds up the builds.
fn stand_clear(view: &View, unit: Unit) -> Order {
    let is_yard = |tile| view.resource_at(tile).is_some_and(|it| it.site == Site::Shipyard);
    let open = view.reach(unit).filter(|&tile| !is_yard(tile) && view.unit_at(tile).is_none());
    let aside = open.min_by_key(|tile| tile.distance(unit.at)).filter(|_| is_yard(unit.at));
    aside.map_or(Order::Hold, advance)
}

fn home(view: &View) -> Tile {
    view.seat.and_then(|seat| view.player(seat)).expect("a seat").start
}

fn is_ship(unit: &Unit) -> bool {
    unit.kind != Kind::Mothership
}

fn fleet(view: &View) -> impl Iterator<Item = Unit> {
    view.own_units().filter(is_ship)
}

pub(crate) fn enemies(view: &View) -> impl Iterator<Item = Unit> {
    view.units().filter(|unit| Some(unit.owner) != view.seat)
}

fn quarry(view: &View) -> Option<Unit> {
    enemies(view).find(|unit| !is_ship(unit))
}

/// Where an enemy's Mothership is, or else where one began.
fn enemy_base(view: &View) -> Tile {
    let mut starts = view.players.iter().filter(|it| it.afloat).map(|it| it.start);
    let start = starts.find(|&start| start != home(view)).filter(|&it| view.exposure(it, 0) == 0);
    quarry(view).map(|unit| unit.at).or(start).unwrap_or(view.board.centre())
}

/// An entry for each builder that can build `kind`, the one furthest forward first.
fn builds(view: &View, kind: Kind) -> Vec<Build> {
    let can_build = |&(.., means): &(_, _, _)| view.rules.units[kind].built_by == Some(means);
    let mut builders = Vec::from_iter(view.builders().filter(can_build));
    builders.sort_by_key(|&(_, at, _)| at.distance(view.board.centre()));
    builders.into_iter().map(|(builder, ..)| Build { builder, kind }).collect()
}
