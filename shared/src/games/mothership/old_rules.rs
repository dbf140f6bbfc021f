//! Matches that were stored under earlier rules.

use super::{Mothership, Rules, State, Terrain};
use crate::game::OldRules;
use crate::{DecodeError, Payload};

pub(super) const ALL: &[OldRules<Mothership>] =
    &[OldRules { start: version_1, settings: &[("rules", "classic"), ("map", "random")] }];

fn version_1(start: &Payload) -> Result<State, DecodeError> {
    let (board, numbers, clock, round, sides, sea, finish, is_lesson) = start.decode()?;
    let (units, (base_income, base_fleet_cap, max_fleet_cap, repair), storm, sight) = numbers;
    let (storm_begins, storm_damage, storm_damage_behind) = storm;
    let rules = Rules {
        units,
        base_income,
        base_fleet_cap,
        max_fleet_cap,
        repair,
        storm_damage,
        storm_damage_behind,
        sight,
        ..Rules::classic(storm_begins, false)
    };
    let (terrain, lesson) = (Terrain::default(), bool::then_some(is_lesson, 0));
    Ok(State { board, terrain, rules, clock, round, sides, sea, finish, lesson })
}
