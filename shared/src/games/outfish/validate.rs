//! Checks on untrusted input: stored starting states, and orders.
//!
//! The ranges may widen in later releases, but never narrow.

use std::ops::Range;
use std::time::Duration;

use super::situation::require;
use super::{
    Action, Biome, Class, Kind, MOST_QUEUED, Order, Orders, Rules, Size, State, Unit, View,
    WallRules, Ward, is_on_map,
};
use crate::game::Illegal;
use crate::world::Id;

/// A hub launches at most one boat a round, so its side's block of ids lasts this long.
const MOST_ROUNDS: u16 = 990;
/// No boat is faster than this under any rules.
const MOST_STEPS: u8 = 8;
const MOST_AMOUNT: u32 = 9999;
const MOST_REACH: u8 = 12;
const MOST_BOATS: u8 = 32;
const MOST_BIOMES: usize = 16;
const CLOCKS: Range<Duration> = Duration::from_millis(10)..Duration::from_secs(1 << 32);

/// Nothing is random, so a valid start is the one that its own rules lay out.
pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    let units = state.sea.units();
    seats == 2
        && state.clock.is_none_or(|clock| CLOCKS.contains(&clock))
        && are_valid(&state.rules)
        && *state == State { clock: state.clock, ..State::new(state.rules.clone()) }
        && (units.clone())
            .all(|a| units.clone().all(|b| a.id == b.id || !a.area().overlaps(b.area())))
}

fn are_valid(rules: &Rules) -> bool {
    let WallRules { hp, cost, repair_cost, decay_every, .. } = rules.walls;
    let is_valid_biome =
        |&Biome { area, stock, .. }: &Biome| area.is_on_map() && stock <= MOST_AMOUNT;
    (1..=MOST_ROUNDS).contains(&rules.rounds)
        && Kind::BOATS.into_iter().chain([Kind::Hub]).all(|kind| is_valid(kind, rules.units[kind]))
        && rules.biomes.len() <= MOST_BIOMES
        && rules.biomes.iter().all(is_valid_biome)
        && rules.starting_goods.total() <= MOST_AMOUNT
        && rules.fleet_cap <= MOST_BOATS
        && hp > 0
        && decay_every.min(rules.regrow_every) > 0
        && [cost, repair_cost, rules.trade_price, rules.trade_limit].into_iter().all(is_amount)
}

fn is_valid(kind: Kind, class: Class) -> bool {
    let Class { size: Size { width, height }, speed, hp, cost, hold, harvester, weapon, mason } =
        class;
    [width, height].iter().all(|length| (1..=6).contains(length))
        && speed <= MOST_STEPS
        && (speed == 0) == (kind == Kind::Hub)
        && hp > 0
        && cost <= MOST_AMOUNT
        && hold.capacity.is_none_or(is_amount)
        && harvester.is_none_or(|it| is_amount(it.rate))
        && weapon.is_none_or(|it| it.range <= MOST_REACH && it.fuel <= MOST_AMOUNT)
        && mason.is_none_or(|it| it.range <= MOST_REACH)
}

fn is_amount(amount: u32) -> bool {
    (1..=MOST_AMOUNT).contains(&amount)
}

/// An action that cannot work is no reason to refuse the rest: it fails when it is played.
pub(super) fn check_orders(view: &View, orders: &Orders) -> Result<(), Illegal> {
    let own = |id: Id| {
        let unit = view.unit(id).filter(|unit| Some(unit.side) == view.side);
        unit.ok_or_else(|| Illegal(format!("You have no unit {}.", id.0)))
    };
    let refusal = |unit: Unit, fault| Illegal(format!("{unit} cannot do that: {fault}."));
    for (&id, order) in &orders.standing {
        let unit = own(id)?;
        order.check(view, unit).map_err(|fault| refusal(unit, fault))?;
    }
    for (&id, action) in &orders.actions {
        let unit = own(id)?;
        if matches!(action, Action::Move(path) if path.len() > MOST_STEPS.into()) {
            return Err(refusal(unit, "the path is far too long"));
        }
    }
    Ok(())
}

impl Order {
    /// Whether a unit of this class can obey the order.
    pub(super) fn suits(&self, class: &Class) -> bool {
        let is_boat = class.speed > 0;
        match self {
            Self::Idle => true,
            Self::Goto(_) => is_boat,
            Self::Harvest { resource, .. } => {
                class.harvester.is_some() && class.hold.takes[*resource]
            }
            Self::Ferry { .. } | Self::Supply { .. } => is_boat && class.hold.capacity.is_none(),
            Self::Guard(_) | Self::AttackMove(_) => class.weapon.is_some(),
            Self::WallLine { .. } => class.mason.is_some(),
            Self::Queue(_) => !is_boat,
        }
    }

    /// A friend that has sunk is no fault, since each order says what happens then.
    fn check(&self, view: &View, unit: Unit) -> Result<(), &'static str> {
        let on_map = |tile| require(is_on_map(tile), "that place is off the map");
        let fits = |at| require(unit.size.at(at).is_on_map(), "it would be off the map there");
        let is_friend = |id: Id| id != unit.id && id == Id::of_unit(unit.side.seat(), id.number());
        let is_store = |it: Unit| view.rules.units[it.kind].hold.capacity.is_none();
        require(self.suits(&view.rules.units[unit.kind]), "it is not built for that")?;
        match *self {
            Self::Idle => Ok(()),
            Self::Goto(to) => fits(to),
            Self::Harvest { near, depot, .. } => on_map(near).and(require(
                depot.is_none_or(|id| is_friend(id) && view.unit(id).is_none_or(is_store)),
                "a depot is your hub or one of your cargo boats",
            )),
            Self::Ferry { post, load } | Self::Supply { post, load, .. } => {
                fits(post).and(require(load > 0, "a load is at least 1"))
            }
            Self::Guard(Ward::Cell(cell)) | Self::AttackMove(cell) => on_map(cell),
            Self::Guard(Ward::Unit(ward)) => {
                require(is_friend(ward), "it guards only another unit of yours")
            }
            Self::WallLine { from, to } => on_map(from).and(on_map(to)).and(require(
                from.x == to.x || from.y == to.y,
                "a wall runs along one row or one column",
            )),
            Self::Queue(ref kinds) => require(kinds.len() <= MOST_QUEUED, "the queue is too long")
                .and(require(!kinds.contains(&Kind::Hub), "it launches only boats")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tile;
    use crate::games::outfish::Side;

    fn passes(change: impl FnOnce(&mut Rules)) -> bool {
        let mut rules = Rules::default();
        change(&mut rules);
        is_valid_start(&State::new(rules), 2)
    }

    #[test]
    fn a_start_from_another_balance_is_valid() {
        assert!(passes(|_| {}));
        assert!(passes(|it| (it.walls.hp, it.units.cargo.speed, it.rounds) = (90, 3, 900)));
        assert!(passes(|it| it.biomes.truncate(2)));
    }

    #[test]
    fn a_start_that_could_not_be_played_out_is_not() {
        assert!(!passes(|it| it.rounds = u16::MAX));
        assert!(!passes(|it| it.walls.decay_every = 0));
        assert!(!passes(|it| it.units.hub.size.width = 3));
        assert!(!passes(|it| it.units.attack.size.height = 0));
        let mut state = State::new(Rules::default());
        state.launch(Side::West, Kind::Attack, Tile::new(200, 200));
        assert!(!is_valid_start(&state, 2));
    }
}
