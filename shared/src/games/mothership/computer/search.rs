//! Chooses battle orders that are hard to answer, by regret matching.
//!
//! Both sides play the round out again and again. Each time, every unit tries all its options
//! against what the others last did, and then draws one in proportion to how much it regrets not
//! having chosen that one all along. The draws settle into a mix in which no side gains by knowing
//! the other's method, and the last of them is played.

use super::Survey;
use super::battle::Battle;
use crate::Dice;
use crate::games::mothership::Orders;
use crate::games::mothership::skirmish::Intent;

/// The share of passes in which the enemy is taken to follow a habit, as most opponents do.
const HABITUAL: f64 = 0.3;
/// After this many passes, each one drops the worst tenth of a unit's options.
const FULL_PASSES: usize = 3;
const FEWEST_OPTIONS: usize = 6;

/// Replaces the orders of the units that are near an enemy.
pub(super) fn refine(survey: &Survey, passes: usize, orders: &mut Orders, dice: &mut Dice) {
    let Some(mut battle) = Battle::new(survey, orders) else { return };
    let strategies = (0..battle.units().len()).map(|unit| Strategy::new(&battle, unit));
    let (own, theirs): (Vec<_>, _) =
        strategies.partition(|it| battle.units()[it.unit].owner == survey.seat);
    let mut sides = [(own, 1.0), (theirs, -1.0)];
    let mut drawn = battle.planned().to_vec();
    for pass in 0..passes {
        let mut trials = [drawn.clone(), drawn.clone()];
        if dice.fraction() < HABITUAL {
            let habit = battle.habit(dice);
            sides[1].0.iter().for_each(|enemy| trials[0][enemy.unit] = habit[enemy.unit]);
        }
        for ((side, sign), trial) in sides.iter_mut().zip(&mut trials) {
            dice.shuffle(side);
            let friends = Vec::from_iter(side.iter().map(|it| it.unit));
            for strategy in side {
                let unit = strategy.unit;
                strategy.learn(|intent| {
                    trial[unit] = intent;
                    *sign * battle.lead(trial)
                });
                if pass >= FULL_PASSES {
                    strategy.prune();
                }
                let is_free = |aim| friends.iter().all(|&it| it == unit || trial[it].aim != aim);
                drawn[unit] = strategy.draw(|intent| is_free(intent.aim), dice);
                trial[unit] = drawn[unit];
            }
        }
    }
    // Even an unchanged intent is spelled out, or the unit would aim afresh around the others.
    for &Strategy { unit, .. } in &sides[0].0 {
        orders.give(battle.units()[unit].id, drawn[unit].order());
    }
}

/// What one unit has learned about its options.
struct Strategy {
    unit: usize,
    /// The best so far first, or at the start the planned one.
    options: Vec<Candidate>,
}

struct Candidate {
    intent: Intent,
    /// What it was worth in the latest pass, and in all of them.
    value: f64,
    total: f64,
    /// How much better it would have done than the mix. Never negative, so that it can recover.
    regret: f64,
}

impl Strategy {
    fn new(battle: &Battle, unit: usize) -> Self {
        let candidate = |intent| Candidate { intent, value: 0.0, total: 0.0, regret: 0.0 };
        Self { unit, options: battle.options(unit).into_iter().map(candidate).collect() }
    }

    fn learn(&mut self, mut value: impl FnMut(Intent) -> f64) {
        self.options.iter_mut().for_each(|it| it.value = value(it.intent));
        let regrets: f64 = self.options.iter().map(|it| it.regret).sum();
        let expected = match regrets > 0.0 {
            true => self.options.iter().map(|it| it.regret * it.value).sum::<f64>() / regrets,
            false => self.options[0].value,
        };
        for option in &mut self.options {
            option.regret = (option.regret + option.value - expected).max(0.0);
            option.total += option.value;
        }
    }

    fn prune(&mut self) {
        self.options.sort_by(|a, b| b.total.total_cmp(&a.total));
        self.options.truncate((self.options.len() * 9 / 10).max(FEWEST_OPTIONS));
    }

    fn draw(&self, is_open: impl Fn(Intent) -> bool, dice: &mut Dice) -> Intent {
        let mut open = self.options.iter().filter(|it| is_open(it.intent));
        let mut throw = dice.fraction() * open.clone().map(|it| it.regret).sum::<f64>();
        let is_hit = |option: &&Candidate| {
            throw -= option.regret;
            throw < 0.0
        };
        open.clone().find(is_hit).or(open.next()).unwrap_or(&self.options[0]).intent
    }
}
