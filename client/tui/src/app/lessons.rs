//! A game's guided match and missions: their list, the player's progress, and what follows each.

use ironwake_shared::game::{Info, Lesson, Verdict};
use ironwake_shared::protocol::Room;

use super::action::Action;
use super::env::Env;
use super::modals::Dialog;
use crate::connect::ConnectRequest;
use crate::games::Context;
use crate::profile::BestScores;

/// The game with the most lessons, which a newcomer is offered first.
pub(super) fn game(env: &Env) -> Option<&'static Info> {
    let taught = env.games.iter().map(|game| &game.info).filter(|game| !game.lessons.is_empty());
    taught.max_by_key(|game| game.lessons.len())
}

/// Each game's guided match and then the missions, with a star for a win and another for par.
pub(super) fn list(env: &Env) -> Option<Dialog> {
    let (first, star) = (game(env)?, env.theme.glyph("★", "*"));
    let about =
        format!("The missions are {}'s. A win earns a star, and par a second.", first.title);
    let others = env.games.iter().map(|game| &game.info).filter(|game| game.id != first.id);
    let guided = [first].into_iter().chain(others).map(|game| (game, 0));
    let add = |dialog: Dialog, (game, index): (&'static Info, usize)| {
        let Some(&Lesson { title, par, .. }) = game.lessons.get(index) else { return dialog };
        let stars = env.profile.bests.get(game.id, &category(index)).unwrap_or(0).min(2);
        let (title, par) =
            par.map_or((game.title, "guided".into()), |it| (title, format!("par {it}")));
        let label = format!("{title:21}{par:8}{}", star.repeat(stars as usize));
        dialog.choice(&label, Action::Switch(ConnectRequest::lesson(game, index)))
    };
    let missions = (1..first.lessons.len()).map(|index| (first, index));
    Some(guided.chain(missions).fold(Dialog::new("Learn to play", about), add))
}

fn category(index: usize) -> String {
    format!("lesson {index}")
}

/// A lesson that has ended.
pub(super) struct Attempt {
    game: &'static Info,
    index: usize,
    /// How many it took, if it was won.
    rounds: Option<u32>,
}

impl Attempt {
    pub(super) fn of(game: &'static Info, room: &Room, context: &Context) -> Option<Self> {
        let index = room.settings.lesson_index().filter(|&index| index < game.lessons.len())?;
        let is_won = context.outcome?.verdict(room.you?)? == Verdict::Win;
        Some(Self { game, index, rounds: is_won.then(|| context.status.round.saturating_sub(1)) })
    }

    /// Notes the stars that it earned, and tells whether they are more than before.
    pub(super) fn record(&self, bests: &mut BestScores) -> bool {
        let stars = self
            .rounds
            .map_or(0, |rounds| 1 + u32::from(self.par().is_none_or(|par| rounds <= par)));
        bests.offer(self.game.id, &category(self.index), stars)
    }

    /// What `n` leads to.
    pub(super) fn next(&self) -> Action {
        Action::Switch(match self.index + 1 {
            next if next < self.game.lessons.len() => ConnectRequest::lesson(self.game, next),
            _ => ConnectRequest::first_match(self.game),
        })
    }

    /// What `r` leads to, if not another try.
    pub(super) fn real_match(&self) -> Option<Action> {
        let is_taught = self.par().is_none() && self.rounds.is_some();
        is_taught.then(|| Action::Switch(ConnectRequest::first_match(self.game)))
    }

    /// The last line of the result.
    pub(super) fn advice(&self) -> String {
        let next = self.game.lessons.get(self.index + 1).map_or("a real match", |it| it.title);
        match (self.rounds, self.par()) {
            (Some(_), None) if self.game.lessons.len() == 1 => "Press r for a real match.".into(),
            (Some(_), None) => "Press r for a real match, or n for the first mission.".into(),
            (Some(rounds), Some(par)) => {
                format!("{rounds} rounds, and par is {par}. Press n for {next}, or r to try again.")
            }
            (None, _) => format!("Press r to try again, or n for {next}."),
        }
    }

    fn par(&self) -> Option<u32> {
        self.game.lessons[self.index].par
    }
}
