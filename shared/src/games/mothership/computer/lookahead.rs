//! Improves battle orders by playing the round out, on the real rules, against likely replies.

use super::{Doctrine, Survey, missions};
use crate::games::mothership::state::Command;
use crate::games::mothership::{Action, Order, Orders, Site, State, Unit, View, resolve};
use crate::{Seat, Tile};

/// How near an enemy must be for a unit's order to be worth a second thought.
const CONTACT: u16 = 6;

/// What things are worth, in HP of an ordinary unit.
const HULL: f64 = 7.0;
const FLAGSHIP_HP: f64 = 1.2;
const ISLAND: f64 = 6.0;
const SHIPYARD: f64 = 3.0;
const SURVIVAL: f64 = 200.0;
/// One round shows nothing of what a mission gains later, so only a clear gain overrides it.
const CLEAR_GAIN: f64 = 0.8;

/// Changes the order of one unit at a time, and keeps each change that pays.
pub(super) fn refine(survey: &Survey, orders: &mut Orders) {
    let in_contact =
        |unit: &&Unit| survey.enemies.iter().any(|e| e.at.distance(unit.at) <= CONTACT);
    let engaged: Vec<_> =
        survey.fleet.iter().chain([&survey.mothership]).filter(in_contact).collect();
    if engaged.is_empty() {
        return;
    }
    let rehearsal = Rehearsal::new(survey);
    let mut best = rehearsal.score(orders);
    for &unit in engaged {
        let mut to_beat = best + CLEAR_GAIN;
        for order in alternatives(survey, unit) {
            let mut trial = orders.clone();
            trial.give(unit.id, order);
            let score = rehearsal.score(&trial);
            if score > to_beat {
                (*orders, best, to_beat) = (trial, score, score);
            }
        }
    }
}

fn alternatives(survey: &Survey, unit: Unit) -> Vec<Order> {
    let view = survey.view;
    let targets = survey.enemies.iter().filter(|enemy| survey.can_strike(unit, enemy.at));
    let chases = targets.take(3).map(|enemy| Order::Chase { target: enemy.id });
    let in_reach = survey.resources.iter().filter(|r| survey.rounds_to(unit, r.at) <= 1);
    let errands = in_reach.filter_map(|&resource| {
        let action = if survey.owns(resource) {
            (unit.hp < survey.class(unit).hp).then_some(Action::Wait)
        } else {
            survey.class(unit).captures.then_some(Action::Capture)
        };
        Some(Order::Go { to: resource.at, action: action? })
    });
    let shelter = |&tile: &Tile| (survey.danger(unit, tile), tile.distance(survey.mothership.at));
    let retreat = view.reach(unit).filter(|&tile| view.unit_at(tile).is_none()).min_by_key(shelter);
    chases.chain(errands).chain(retreat.map(missions::advance)).chain([Order::Hold]).collect()
}

/// The match as far as it is known, and what the others might do in it.
struct Rehearsal {
    seat: Seat,
    state: State,
    /// Everyone else's orders, and how likely they are.
    replies: [(Vec<Option<Orders>>, f64); 2],
}

impl Rehearsal {
    fn new(survey: &Survey) -> Self {
        let state = imagine(survey.view);
        let sound =
            |seat| Some(missions::assign(&Survey::new(survey.view, seat)?, Doctrine::NORMAL));
        let rash = |seat| Some(charge(survey.view, seat));
        let replies =
            [(state.seats().map(sound).collect(), 0.65), (state.seats().map(rash).collect(), 0.35)];
        Self { seat: survey.seat, state, replies }
    }

    fn score(&self, orders: &Orders) -> f64 {
        let play = |(others, likelihood): &(Vec<Option<Orders>>, f64)| {
            let (mut state, mut all) = (self.state.clone(), others.clone());
            if let Some(own) = all.get_mut(self.seat.index()) {
                *own = Some(orders.clone());
            }
            resolve::round(&mut state, &all);
            likelihood * self.lead(&state)
        };
        self.replies.iter().map(play).sum()
    }

    /// What the player has, less what the others have.
    fn lead(&self, state: &State) -> f64 {
        let units = state.sea.units().map(|unit| {
            let hp = f64::from(unit.hp);
            let is_flagship = state.rules.units[unit.kind].flagship;
            (unit.owner, if is_flagship { SURVIVAL + FLAGSHIP_HP * hp } else { HULL + hp })
        });
        let resources = state.sea.resources().filter_map(|resource| {
            Some((resource.owner?, if resource.site == Site::Island { ISLAND } else { SHIPYARD }))
        });
        let signed = |(owner, worth): (Seat, f64)| if owner == self.seat { worth } else { -worth };
        units.chain(resources).map(signed).sum()
    }
}

/// Every one of `seat`'s units goes for the nearest enemy.
fn charge(view: &View, seat: Seat) -> Orders {
    let mut orders = Orders::default();
    for unit in view.units().filter(|unit| unit.owner == seat) {
        let enemies = view.units().filter(|other| other.owner != seat);
        if let Some(nearest) = enemies.min_by_key(|enemy| enemy.at.distance(unit.at)) {
            orders.give(unit.id, Order::Chase { target: nearest.id });
        }
    }
    orders
}

/// A match in which there is nothing but what `view` shows, and nobody builds.
fn imagine(view: &View) -> State {
    let mut sea = view.sea.clone();
    for element in sea.active_mut().filter(|element| element.components.kind.is_some()) {
        element.components.order = Some(Order::Hold);
    }
    let command = |&player| Command { player, queue: Vec::new(), launched: 0 };
    let mut rules = view.rules.clone();
    rules.sight = None;
    let commands = view.players.iter().map(command).collect();
    State { board: view.board, rules, clock: None, round: view.round, commands, sea, finish: None }
}
