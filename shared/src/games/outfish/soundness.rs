//! Which stored states may be played. The ranges may widen in later releases, but never narrow.

use std::ops::Range;
use std::time::Duration;

use super::orders::MOST_STEPS;
use super::{Biome, Class, Kind, Rules, Size, State, WallRules};

/// A hub launches at most one boat a round, so its side's block of ids lasts this long.
const MOST_ROUNDS: u16 = 990;
const MOST_AMOUNT: u32 = 9999;
const MOST_REACH: u8 = 12;
const MOST_BOATS: u8 = 32;
const MOST_BIOMES: usize = 16;
const CLOCKS: Range<Duration> = Duration::from_millis(10)..Duration::from_secs(1 << 32);

/// Nothing is random, so a sound start is the one that its own rules lay out.
pub(super) fn is_valid_start(state: &State, seats: usize) -> bool {
    let units = state.sea.units();
    seats == 2
        && state.clock.is_none_or(|clock| CLOCKS.contains(&clock))
        && are_sane(&state.rules)
        && *state == State { clock: state.clock, ..State::new(state.rules.clone()) }
        && (units.clone())
            .all(|a| units.clone().all(|b| a.id == b.id || !a.area().overlaps(b.area())))
}

fn are_sane(rules: &Rules) -> bool {
    let WallRules { hp, cost, repair_cost, decay_every, .. } = rules.walls;
    let is_sane_biome =
        |&Biome { area, stock, .. }: &Biome| area.is_charted() && stock <= MOST_AMOUNT;
    (1..=MOST_ROUNDS).contains(&rules.rounds)
        && Kind::BOATS.into_iter().chain([Kind::Hub]).all(|kind| is_sane(kind, rules.units[kind]))
        && rules.biomes.len() <= MOST_BIOMES
        && rules.biomes.iter().all(is_sane_biome)
        && rules.starting_goods.total() <= MOST_AMOUNT
        && rules.fleet_cap <= MOST_BOATS
        && hp > 0
        && decay_every.min(rules.regrow_every) > 0
        && [cost, repair_cost, rules.trade_price, rules.trade_limit].into_iter().all(is_amount)
}

fn is_sane(kind: Kind, class: Class) -> bool {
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
    fn a_start_from_another_balance_is_sound() {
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
