//! Matches that were stored under earlier rules.

use super::rules::Choices;
use super::{Battleship, Rules, State};
use crate::game::OldRules;
use crate::{DecodeError, Payload};

pub(super) const ALL: &[OldRules<Battleship>] = &[OldRules {
    start: version_1,
    settings: &[("again", "false"), ("size", "10"), ("fleet", "5,4,3,3,2")],
}];

/// A start has no fleets and no shots, so only its rules are encoded differently.
fn version_1(start: &Payload) -> Result<State, DecodeError> {
    let (variant, clock_secs, lead, sides, shots) = start.decode()?;
    let choices = Choices { variant, again: false, size: 10, lengths: vec![5, 4, 3, 3, 2] };
    let rules = Rules::try_from(choices).map_err(|_| DecodeError)?;
    Ok(State { rules, clock_secs, lead, is_extra_turn: false, sides, shots })
}
