//! An opponent that knows `hard`'s code but not its dice.
//!
//! Each round it shows `hard`'s own view to some copies of `hard`, and tries its orders against
//! theirs under the real rules. Fog hides nothing from these trials.

use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::games::mothership::{
    Action, Kind, Mothership, Order, Orders, Site, State, Unit, View,
};
use ironwake_shared::{Dice, Seat};

use crate::scripts::{advance, enemies};

const COPIES: usize = 3;
/// How near an enemy a unit must be for its order to be reconsidered.
const CONTACT: u16 = 8;
/// What a change must gain over the order that a unit came with, in HP.
const LEAST_GAIN: f64 = 0.75;

pub(crate) struct Responder {
    copies: [Box<dyn Computer<Mothership>>; COPIES],
}

impl Responder {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        let copy = |_| Mothership::computer(Level::Hard, Dice::new(dice.seed()));
        Self { copies: std::array::from_fn(copy) }
    }

    /// Improves `orders`, which are for `view`, in a duel.
    pub(crate) fn respond(&mut self, state: &State, view: &View, orders: &mut Orders) {
        let seat = view.seat.expect("a seat");
        let theirs = Mothership::view(state, Seat(1 - seat.0).into());
        let predictions = self.copies.each_mut().map(|copy| copy.orders(&theirs));
        let score = |orders: &Orders| {
            let trial = |predicted: &Orders| {
                // A build would blur what the battle itself gains.
                let unbuilt = |it: &Orders| Some(Orders { queue: Some(Vec::new()), ..it.clone() });
                let (mut state, mut both) = (state.clone(), [unbuilt(orders), unbuilt(predicted)]);
                both.rotate_left(seat.index());
                Mothership::resolve(&mut state, &both);
                lead(&Mothership::reveal(&state, None, seat.into()).0)
            };
            predictions.iter().map(trial).sum::<f64>() / COPIES as f64
        };
        let is_near = |unit: &Unit| enemies(view).any(|it| it.at.distance(unit.at) <= CONTACT);
        let mut best = score(orders);
        for unit in view.own_units().filter(is_near) {
            let (mut chosen, mut to_beat) = (view.order(orders, unit.id), best + LEAST_GAIN);
            let chases = enemies(view).filter(|enemy| view.can_strike(unit, enemy.at));
            let chases = chases.map(|enemy| Order::Chase { target: enemy.id });
            let prizes = view.reach(unit).filter(|&to| view.resource_at(to).is_some());
            let prizes = prizes.filter(|_| view.rules.units[unit.kind].captures);
            let captures = prizes.map(|to| Order::Go { to, action: Action::Capture });
            for order in chases.chain(captures).chain(view.reach(unit).map(advance)) {
                orders.give(unit.id, order);
                let trial = score(orders);
                if trial > to_beat {
                    (chosen, best, to_beat) = (order, trial, trial);
                }
            }
            orders.give(unit.id, chosen);
        }
    }
}

/// What the viewer has less what the enemy has, in HP.
fn lead(view: &View) -> f64 {
    let sign =
        |owner: Option<Seat>| owner.map_or(0.0, |_| if owner == view.seat { 1.0 } else { -1.0 });
    let units = view.units().map(|unit| {
        let hull = if unit.kind == Kind::Mothership { 200.0 } else { 7.0 };
        sign(Some(unit.owner)) * (hull + f64::from(unit.hp))
    });
    let worth = |site| if site == Site::Island { 6.0 } else { 3.0 };
    units.chain(view.resources().map(|it| sign(it.owner) * worth(it.site))).sum()
}
