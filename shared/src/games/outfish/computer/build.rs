//! What the hub launches next, and whether it trades fish to do so.

use super::survey::Survey;
use crate::games::outfish::{Action, Kind, Order, Orders};

/// A boat launched with fewer rounds left would hardly reach its work.
const LAST_ROUNDS: u16 = 12;
/// With fewer rounds left, the fish that a boat costs are worth more as score.
const PAYBACK: u16 = 60;
/// The fish kept back for each attack boat that has none.
const TANKFUL: u32 = 10;

pub(super) fn assign(survey: &Survey, orders: &mut Orders) {
    let Survey { view, hub, .. } = *survey;
    let is_outgunned = survey.params.prudent
        && survey.raiders.len() > survey.boats(Kind::Attack).count() + survey.params.tolerance;
    let has_room = survey.fleet.len() < view.rules.fleet_cap.into();
    let has_time = view.round.saturating_add(LAST_ROUNDS) < view.rules.rounds;
    let next = if is_outgunned { Some(Kind::Attack) } else { lacking(survey).next() };
    let Some(next) = next.filter(|_| has_room && has_time) else {
        orders.standing.insert(hub.id, Order::Idle);
        return;
    };
    orders.standing.insert(hub.id, Order::Queue(vec![next]));

    // Without an excavator, no metal will come in any other way.
    let must_trade = is_outgunned || survey.boats(Kind::Excavator).next().is_none();
    let can_repay = view.round.saturating_add(PAYBACK) < view.rules.rounds;
    if can_repay && (must_trade || view.round <= survey.params.last_trade) {
        orders.actions.extend(trade_for(survey, next).map(|trade| (hub.id, trade)));
    }
}

/// The boats of the wanted fleet that are not afloat, most wanted first.
pub(super) fn lacking(survey: &Survey) -> impl Iterator<Item = Kind> {
    let mut afloat: Vec<_> = survey.fleet.iter().map(|boat| boat.kind).collect();
    let wanted = [Kind::Fisher, Kind::Excavator].iter().chain(&survey.params.fleet).copied();
    wanted.filter(move |kind| {
        let found = afloat.iter().position(|boat| boat == kind);
        found.map(|index| afloat.swap_remove(index)).is_none()
    })
}

/// A trade towards `kind`, if the fish that can be spared cover all that the hub is short of.
fn trade_for(survey: &Survey, kind: Kind) -> Option<Action> {
    let (rules, stores) = (&survey.view.rules, survey.hub.goods);
    let short = rules.units[kind].cost.saturating_sub(stores.metal);
    let dry = survey.boats(Kind::Attack).filter(|boat| boat.goods.fish == 0).map(|_| TANKFUL);
    let fuel = dry.sum::<u32>() + if kind == Kind::Attack { TANKFUL } else { 0 };
    let is_covered = stores.fish.saturating_sub(fuel) >= short.saturating_mul(rules.trade_price);
    (short > 0 && is_covered).then(|| Action::Trade(short.min(rules.trade_limit)))
}
