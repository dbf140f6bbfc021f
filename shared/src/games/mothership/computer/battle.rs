//! One round's fighting as a game of its own: who is in it, what each can do, and who gains.

use super::{Params, Survey, missions};
use crate::games::mothership::skirmish::{Fate, Intent, Skirmish};
use crate::games::mothership::{Action, Kind, Orders, Site, Unit, View};
use crate::{Dice, Seat, Tile};

/// How near an enemy must be for a unit to have a part in the battle.
const CONTACT: u16 = 8;
/// How many enemies, the nearest first, a battle takes in.
const MOST_ENEMIES: usize = 12;
/// How many enemies one unit considers naming as its target.
const TARGETS: usize = 3;

/// What things are worth, in HP of an ordinary unit.
const HULL: f64 = 7.0;
const FLAGSHIP_HP: f64 = 2.0;
const ISLAND: f64 = 9.0;
const SHIPYARD: f64 = 3.0;
const SURVIVAL: f64 = 200.0;
/// Each HP of the best hit that a unit could make in the round after.
const THREAT: f64 = 0.4;
/// Keeping to the mission, whose later gains one round does not show, and each tile away from it.
const ON_MISSION: f64 = 0.4;
const ASTRAY: f64 = -0.2;
/// The share of an enemy's loss that counts as a gain while there are other rivals.
const MELEE_WEIGHT: f64 = 0.7;

/// The units in contact, and the intents that each may choose from.
pub(super) struct Battle<'a> {
    survey: &'a Survey<'a>,
    skirmish: Skirmish<'a>,
    /// Everyone's intents if the enemy follows missions, charges or holds.
    habits: [Vec<Intent>; 3],
    /// What an enemy's loss is worth beside one's own: less when bystanders share the gain.
    enemy_weight: f64,
}

impl<'a> Battle<'a> {
    /// The battle that awaits the player's `planned` orders, if any enemy is near.
    pub(super) fn new(survey: &'a Survey, planned: &Orders) -> Option<Self> {
        let view = survey.view;
        let skirmish = Skirmish::new(view.field(), engaged(survey));
        let mut rivals: Vec<_> = skirmish.units.iter().map(|unit| unit.owner).collect();
        rivals.dedup();
        rivals.retain(|&seat| seat != survey.seat);
        rivals.first()?;
        let with = |orders_of: &dyn Fn(Seat) -> Orders| {
            let mut all = planned.clone();
            all.units.extend(rivals.iter().flat_map(|&seat| orders_of(seat).units));
            let mut sea = view.sea.clone();
            // A view leaves out the others' orders, so these are set here rather than issued.
            for element in sea.active_mut().filter(|element| element.components.kind.is_some()) {
                element.components.order = Some(view.order(&all, element.id()));
            }
            skirmish.intents(&sea)
        };
        let on_mission = |seat| match Survey::new(view, seat) {
            Some(theirs) => missions::assign(&theirs, Params::NORMAL),
            None => missions::charge(view, seat),
        };
        let habits = [
            with(&on_mission),
            with(&|seat| missions::charge(view, seat)),
            with(&|_| Orders::default()),
        ];
        let is_duel = view.players.iter().filter(|player| player.afloat).count() <= 2;
        let enemy_weight = if is_duel { 1.0 } else { MELEE_WEIGHT };
        Some(Self { survey, skirmish, habits, enemy_weight })
    }

    /// Everyone's intents if all keep to their missions.
    pub(super) fn planned(&self) -> &[Intent] {
        &self.habits[0]
    }

    /// The intents of an enemy that does not look ahead.
    pub(super) fn habit(&self, dice: &mut Dice) -> &[Intent] {
        &self.habits[[0, 0, 0, 1, 1, 2][dice.below(6)]]
    }

    /// Intents are in the order of these.
    pub(super) fn units(&self) -> &[Unit] {
        &self.skirmish.units
    }

    /// The intents worth trying for the unit at `index`, its mission's first.
    pub(super) fn options(&self, index: usize) -> Vec<Intent> {
        let (survey, unit) = (self.survey, self.units()[index]);
        let class = survey.class(unit);
        let attack = |&(aim, steps): &(Tile, u16), target| Intent {
            aim,
            steps,
            action: Action::Attack { target },
        };
        let tiles = survey.reach(unit);
        let mut intents = Vec::from_iter(tiles.iter().map(|tile| attack(tile, None)));

        let enemies = self.units().iter().filter(|other| other.owner != unit.owner);
        let mut targets = Vec::from_iter(enemies.filter(|it| survey.can_strike(unit, it.at)));
        targets.sort_by_key(|&&enemy| enemy.hp - i16::from(survey.view.damage(unit, enemy)));
        // A lone target needs no naming.
        for enemy in targets.iter().take(if targets.len() > 1 { TARGETS } else { 0 }) {
            let is_post = |tile: Tile| (1..=class.range.into()).contains(&tile.distance(enemy.at));
            let posts = tiles.iter().filter(|it| is_post(it.0));
            intents.extend(posts.map(|post| attack(post, Some(enemy.id))));
        }
        let is_hurt = unit.hp < class.hp && !class.flagship;
        for &(aim, steps) in tiles {
            let resource = survey.resources.iter().find(|it| it.at == aim);
            if class.captures && resource.is_some_and(|it| it.owner != Some(unit.owner)) {
                intents.push(Intent { aim, steps, action: Action::Capture });
            } else if is_hurt && survey.view.is_dock(unit.owner, aim) {
                intents.push(Intent { aim, steps, action: Action::Wait });
            }
        }
        let planned = self.planned()[index];
        intents.retain(|&intent| intent != planned);
        intents.insert(0, planned);
        intents
    }

    /// What the player has after a round of these `intents`, less what the others have.
    pub(super) fn lead(&mut self, intents: &[Intent]) -> f64 {
        self.skirmish.play(intents);
        let Skirmish { units, fates, .. } = &self.skirmish;
        let afloat = units.iter().zip(fates).enumerate().filter(|(_, (_, fate))| fate.hp > 0);
        let signed = |(index, (&unit, fate)): (usize, (&Unit, &Fate))| {
            let class = self.survey.class(unit);
            let reach = u16::from(class.speed) + u16::from(class.range);
            let next_hit = (afloat.clone().map(|it| it.1))
                .filter(|(other, end)| {
                    other.owner != unit.owner && end.at.distance(fate.at) <= reach
                })
                .fold(0, |most, (other, _)| class.damage[other.kind].max(most));
            let planned = self.planned()[index];
            let astray = ASTRAY * f64::from(fate.at.distance(planned.aim));
            let mission = if intents[index] == planned { ON_MISSION } else { astray };
            let worth = self.worth(unit, fate) + THREAT * f64::from(next_hit) + mission;
            if unit.owner == self.survey.seat { worth } else { -self.enemy_weight * worth }
        };
        afloat.clone().map(signed).sum()
    }

    /// What a survivor is worth to its owner, with whatever it has just captured or repaired.
    fn worth(&self, unit: Unit, fate: &Fate) -> f64 {
        let (survey, class) = (self.survey, self.survey.class(unit));
        let is_island =
            || survey.resources.iter().any(|it| it.at == fate.at && it.site == Site::Island);
        let gain = match fate.duty {
            Action::Attack { .. } => 0.0,
            Action::Wait => f64::from((class.hp - fate.hp).min(survey.view.rules.repair.into())),
            Action::Capture if is_island() => ISLAND,
            Action::Capture => SHIPYARD,
        };
        let ring = survey.view.rules.ring.map_or(0, |ring| ring.damage);
        let hp = f64::from(fate.hp) - f64::from(ring) * f64::from(survey.exposure(unit, fate.at));
        gain + if class.flagship { SURVIVAL + FLAGSHIP_HP * hp } else { HULL + hp }
    }
}

impl View {
    /// What the computer takes `seat`'s units in sight, resources and credits to be worth, in HP.
    pub fn strength(&self, seat: Seat) -> f64 {
        let unit = |unit: Unit| match self.rules.units[unit.kind].flagship {
            true => FLAGSHIP_HP * f64::from(unit.hp),
            false => HULL + f64::from(unit.hp),
        };
        let site = |site| if site == Site::Island { ISLAND } else { SHIPYARD };
        let resources = self.resources().filter(|it| it.owner == Some(seat));
        // Credits count as the ships that they would buy, so that a build changes little.
        let ship = self.rules.units[Kind::Submarine];
        let credits = self.player(seat).map_or(0.0, |player| f64::from(player.credits));
        self.units().filter(|it| it.owner == seat).map(unit).sum::<f64>()
            + resources.map(|it| site(it.site)).sum::<f64>()
            + credits * (HULL + f64::from(ship.hp)) / f64::from(ship.cost.max(1))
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
