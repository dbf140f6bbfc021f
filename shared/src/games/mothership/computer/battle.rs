//! Improves battle orders by playing the round out against likely replies.
//!
//! The work is bounded by counts: [`PASSES`] over the fleet, a few intents for each of [`TARGETS`]
//! enemies, three replies and [`MOST_ENEMIES`].

use super::{Params, Survey, missions};
use crate::games::mothership::skirmish::{Fate, Intent, Skirmish};
use crate::games::mothership::{Action, Order, Orders, Site, Unit, View};
use crate::{Dice, Seat, Tile};

/// How near an enemy must be for a unit to have a part in the battle.
const CONTACT: u16 = 8;
/// How many enemies, the nearest first, a battle takes in.
const MOST_ENEMIES: usize = 14;
/// How often each unit's intent is reconsidered, as those of the others change.
const PASSES: usize = 2;
/// How many enemies one unit considers attacking.
const TARGETS: usize = 4;

/// What things are worth, in HP of an ordinary unit.
const HULL: f64 = 7.0;
const FLAGSHIP_HP: f64 = 1.2;
const ISLAND: f64 = 6.0;
const SHIPYARD: f64 = 3.0;
const SURVIVAL: f64 = 200.0;
/// Each HP of the best hit that a unit could make in the round after.
const THREAT: f64 = 0.4;
/// Keeping to the mission, whose later gains one round does not show.
const MISSION_BONUS: f64 = 0.8;
/// An intent that loses this much against the likeliest reply is not tried against the others.
const HOPELESS: f64 = 0.5;
/// What a change must gain, so that rounding decides nothing.
const LEAST_GAIN: f64 = 0.01;
/// The share of an enemy's loss that counts as a gain while there are other rivals.
const MELEE_WEIGHT: f64 = 0.7;

/// Changes the intent of one unit at a time, and keeps each change that pays.
pub(super) fn refine(survey: &Survey, orders: &mut Orders, dice: &mut Dice) {
    let view = survey.view;
    let engaged = engaged(survey);
    if engaged.is_empty() {
        return;
    }
    let skirmish = Skirmish::new(view.field(), engaged.clone());
    let mut sim = Simulation::new(survey, skirmish, orders);
    let own = engaged.iter().enumerate().filter(|(_, unit)| unit.owner == survey.seat);
    let mut choices: Vec<_> = own
        .map(|(index, &unit)| {
            let planned = sim.intent(index);
            (index, planned, alternatives(survey, unit, planned))
        })
        .collect();
    // Which unit chooses first decides between plans that are about as good.
    dice.shuffle(&mut choices);

    let mut likeliest = sim.score(0);
    let mut score = likeliest + sim.score(1) + sim.score(2);
    let mut unchanged = 0;
    for &(index, planned, ref alternatives) in choices.iter().cycle().take(PASSES * choices.len()) {
        let bonus = |intent| if intent == planned { MISSION_BONUS } else { 0.0 };
        let current = sim.intent(index);
        let mut best = current;
        for &intent in alternatives.iter().filter(|&&intent| intent != current) {
            sim.steer(index, intent);
            let first = sim.score(0);
            if first + bonus(intent) < likeliest + bonus(best) - HOPELESS {
                continue;
            }
            let trial = first + sim.score(1) + sim.score(2);
            if trial + bonus(intent) > score + bonus(best) + LEAST_GAIN {
                (best, likeliest, score) = (intent, first, trial);
            }
        }
        sim.steer(index, best);
        unchanged = if best == current { unchanged + 1 } else { 1 };
        if unchanged == choices.len() {
            break;
        }
    }
    // Even an unchanged intent is spelled out, or the unit would aim afresh around the others.
    for &(index, ..) in &choices {
        orders.give(engaged[index].id, sim.intent(index).order());
    }
}

/// The units in contact with the other side, by seat and then oldest first.
fn engaged(survey: &Survey) -> Vec<Unit> {
    let own = survey.fleet.iter().chain([&survey.mothership]).copied();
    let gap = |enemy: &Unit| own.clone().map(|unit| unit.at.distance(enemy.at)).min();
    let mut enemies = survey.enemies.clone();
    enemies.retain(|enemy| gap(enemy) <= Some(CONTACT));
    enemies.sort_by_cached_key(gap);
    enemies.truncate(MOST_ENEMIES);
    let meets = |unit: &Unit| enemies.iter().any(|enemy| enemy.at.distance(unit.at) <= CONTACT);
    let mut engaged: Vec<_> = own.filter(meets).chain(enemies.iter().copied()).collect();
    engaged.sort_by_key(|unit| unit.id);
    engaged
}

/// The intents worth trying: the planned one, an attack on each enemy in reach from the safest and
/// from the nearest tile, a capture or repair, a retreat, and standing fast.
fn alternatives(survey: &Survey, unit: Unit, planned: Intent) -> Vec<Intent> {
    let (view, class) = (survey.view, survey.class(unit));
    let is_open = |&(tile, _): &(Tile, u16)| tile == unit.at || survey.unit_at(tile).is_none();
    let mut tiles: Vec<_> = survey.reach(unit).iter().copied().filter(is_open).collect();
    tiles.sort_by_cached_key(|&(tile, _)| {
        let harm = (survey.exposure(unit, tile), survey.danger(unit, tile));
        (harm, tile.distance(survey.mothership.at), survey.rank(tile))
    });
    let attack = |(aim, steps), target| Intent { aim, steps, action: Action::Attack { target } };
    let mut intents = vec![planned, attack((unit.at, 0), None)];
    intents.extend(tiles.first().map(|&refuge| attack(refuge, None)));

    let mut targets: Vec<_> =
        survey.enemies.iter().filter(|enemy| survey.can_strike(unit, enemy.at)).collect();
    targets.sort_by_key(|&&enemy| enemy.hp - i16::from(view.damage(unit, enemy)));
    for enemy in targets.into_iter().take(TARGETS) {
        let posts = tiles.iter().filter(|(tile, _)| tile.distance(enemy.at) <= class.range.into());
        let nearest = posts.clone().min_by_key(|&(_, steps)| steps);
        intents.extend(posts.take(2).chain(nearest).map(|&post| attack(post, Some(enemy.id))));
    }
    for &(aim, steps) in &tiles {
        let action = match survey.resources.iter().find(|resource| resource.at == aim) {
            Some(&resource) if survey.owns(resource) => {
                (unit.hp < class.hp && !class.flagship).then_some(Action::Wait)
            }
            Some(_) => class.captures.then_some(Action::Capture),
            None => None,
        };
        intents.extend(action.map(|action| Intent { aim, steps, action }));
    }
    let is_first = |&(index, intent): &(usize, &Intent)| !intents[..index].contains(intent);
    intents.iter().enumerate().filter(is_first).map(|(_, &intent)| intent).collect()
}

/// A battle, and what the others might do in it.
struct Simulation<'a> {
    survey: &'a Survey<'a>,
    skirmish: Skirmish<'a>,
    /// Everyone's intents, which differ only in the enemy's, and how likely they are.
    replies: [(Vec<Intent>, f64); 3],
    /// What an enemy's loss is worth beside one's own: less when bystanders share the gain.
    enemy_weight: f64,
}

impl<'a> Simulation<'a> {
    fn new(survey: &'a Survey, skirmish: Skirmish<'a>, own: &Orders) -> Self {
        let view = survey.view;
        let mut rivals: Vec<_> = skirmish.units.iter().map(|unit| unit.owner).collect();
        rivals.dedup();
        rivals.retain(|&seat| seat != survey.seat);
        let reply = |orders_of: &dyn Fn(Seat) -> Orders| {
            let mut all = own.clone();
            all.units.extend(rivals.iter().flat_map(|&seat| orders_of(seat).units));
            let mut sea = view.sea.clone();
            // A view leaves out the others' orders, so these are set here rather than issued.
            for element in sea.active_mut().filter(|element| element.components.kind.is_some()) {
                element.components.order = Some(view.order(&all, element.id()));
            }
            skirmish.intents(&sea)
        };
        let normal = |seat| match Survey::new(view, seat) {
            Some(theirs) => missions::assign(&theirs, Params::NORMAL),
            None => charge(view, seat),
        };
        let replies = [
            (reply(&normal), 0.55),
            (reply(&|seat| charge(view, seat)), 0.35),
            (reply(&|_| Orders::default()), 0.1),
        ];
        let is_duel = view.players.iter().filter(|player| player.afloat).count() <= 2;
        Self { survey, skirmish, replies, enemy_weight: if is_duel { 1.0 } else { MELEE_WEIGHT } }
    }

    fn intent(&self, index: usize) -> Intent {
        self.replies[0].0[index]
    }

    fn steer(&mut self, index: usize, intent: Intent) {
        self.replies.iter_mut().for_each(|(intents, _)| intents[index] = intent);
    }

    /// One reply's share of the expected lead.
    fn score(&mut self, reply: usize) -> f64 {
        let (intents, likelihood) = &self.replies[reply];
        self.skirmish.play(intents);
        let Skirmish { units, fates, .. } = &self.skirmish;
        likelihood * lead(self.survey, units, fates, self.enemy_weight)
    }
}

/// What the player has after the round, less what the others have.
fn lead(survey: &Survey, units: &[Unit], fates: &[Fate], enemy_weight: f64) -> f64 {
    let afloat = units.iter().zip(fates).filter(|(_, fate)| fate.hp > 0);
    let signed = |(&unit, fate): (&Unit, &Fate)| {
        let class = survey.class(unit);
        let reach = u16::from(class.speed) + u16::from(class.range);
        let next_hit = (afloat.clone())
            .filter(|(other, end)| other.owner != unit.owner && end.at.distance(fate.at) <= reach)
            .fold(0, |most, (other, _)| class.damage[other.kind].max(most));
        let worth = worth(survey, unit, fate) + THREAT * f64::from(next_hit);
        if unit.owner == survey.seat { worth } else { -enemy_weight * worth }
    };
    afloat.clone().map(signed).sum()
}

/// What a survivor is worth to its owner, with whatever it has just captured or repaired.
fn worth(survey: &Survey, unit: Unit, fate: &Fate) -> f64 {
    let class = survey.class(unit);
    let resource = || survey.resources.iter().find(|resource| resource.at == fate.at);
    let gain = match fate.duty {
        Action::Attack { .. } => 0.0,
        Action::Wait => f64::from((class.hp - fate.hp).min(survey.view.rules.repair.into())),
        Action::Capture if resource().is_some_and(|r| r.site == Site::Island) => ISLAND,
        Action::Capture => SHIPYARD,
    };
    let ring = survey.view.rules.ring.map_or(0, |ring| ring.damage);
    let hp = f64::from(fate.hp) - f64::from(ring) * f64::from(survey.exposure(unit, fate.at));
    gain + if class.flagship { SURVIVAL + FLAGSHIP_HP * hp } else { HULL + hp }
}

/// Every one of `seat`'s units goes for the nearest enemy.
pub(super) fn charge(view: &View, seat: Seat) -> Orders {
    let mut orders = Orders::default();
    for unit in view.units().filter(|unit| unit.owner == seat) {
        let enemies = view.units().filter(|other| other.owner != seat);
        if let Some(nearest) = enemies.min_by_key(|enemy| enemy.at.distance(unit.at)) {
            orders.give(unit.id, Order::Chase { target: nearest.id });
        }
    }
    orders
}
