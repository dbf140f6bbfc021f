//! What to build, and where.

use super::{Params, Survey};
use crate::Dice;
use crate::games::mothership::{Build, Kind};

/// The whole queue, the most wanted unit first.
pub(super) fn queue(survey: &Survey, params: Params, dice: &mut Dice) -> Vec<Build> {
    let view = survey.view;
    let mut fleet: Vec<_> = survey.fleet.iter().map(|unit| unit.kind).collect();
    let mut builders: Vec<_> = view.builders().collect();
    let mut queue = Vec::new();
    while fleet.len() < params.largest_fleet {
        let offers = builders.iter().flat_map(|&(builder, at, means)| {
            view.rules.built_by(means).map(move |kind| (Build { builder, kind }, at))
        });
        let appraised = offers.map(|(build, at)| {
            let merit =
                if is_open_choice(survey) { 0.0 } else { merit(survey, &fleet, build.kind) };
            let from_front = survey.rival().map_or(0, |(_, rival)| rival.distance(at));
            (build, merit + dice.fraction() * 0.3 - f64::from(from_front) * 0.01)
        });
        let Some((build, _)) = appraised.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        builders.retain(|&(builder, ..)| builder != build.builder);
        fleet.push(build.kind);
        queue.push(build);
    }
    // Without a Shipyard, the only first build is a Jet, which is as sound as saving.
    if is_saving_for_captors(survey) && (view.round > 1 || dice.flip()) {
        queue.retain(|build| view.rules.units[build.kind].captures);
    }
    queue
}

/// With a ship and a Shipyard from the start, any first build is sound, so it is left to chance.
fn is_open_choice(survey: &Survey) -> bool {
    survey.view.round == 1 && !survey.fleet.is_empty()
}

/// Islands pay for everything else, so credits and room under the cap go first to a unit that can
/// take them.
fn is_saving_for_captors(survey: &Survey) -> bool {
    const OPENING_ROUNDS: u16 = 4;
    let has_captor = survey.fleet.iter().any(|&unit| survey.class(unit).captures);
    let is_safe = survey.danger(survey.mothership, survey.mothership.at) == 0;
    let began_without = survey.view.round <= OPENING_ROUNDS && survey.view.rules.ring.is_none();
    is_safe && (began_without || !(has_captor || survey.fleet.is_empty()))
}

/// How much one more `kind` would add to `fleet`.
fn merit(survey: &Survey, fleet: &[Kind], kind: Kind) -> f64 {
    let rules = &survey.view.rules;
    let class = rules.units[kind];
    let edge = |enemy| f64::from(rules.damage(kind, enemy)) - f64::from(rules.damage(enemy, kind));
    let edges: f64 = survey.known_enemies().map(|enemy| edge(enemy.kind)).sum();
    let counter = edges / survey.known_enemies().count().max(1) as f64;

    let captors = fleet.iter().filter(|&&own| rules.units[own].captures).count();
    let expansion = if class.captures && captors < 2 { f64::from(class.speed) } else { 0.0 };
    let sameness = fleet.iter().filter(|&&own| own == kind).count() as f64;
    counter + expansion + if class.captures { 0.5 } else { 0.0 } - sameness * 0.3
}
