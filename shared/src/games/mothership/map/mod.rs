//! Where everything begins: the only use of chance in a match.

pub(super) mod classic;
mod layout;
mod named;
mod random;

pub(super) use self::layout::Layout;
use super::{Rules, State};
use crate::Dice;
use crate::game::Settings;

/// Enough for any one unit.
const STARTING_CREDITS: u32 = 12;

pub(super) fn start(settings: &Settings, dice: &mut Dice) -> State {
    let (players, fog) = (settings.players(), settings.flag("fog"));
    let mut state = if settings.word("rules") == "classic" {
        let spec = classic::MapSpec::for_players(players);
        let map = spec.generate(dice);
        let mut state =
            State::open_sea(spec.board, Rules::classic(spec.storm_begins, fog), &map.starts);
        map.resources.into_iter().for_each(|(site, at)| _ = state.place(site, at, None));
        state
    } else {
        let random = || random::Spec::for_players(players).generate(dice);
        let layout = named::find(settings.word("map")).unwrap_or_else(random);
        let radius = layout.starts().iter().map(|it| it.distance(layout.board.centre())).max();
        let rules = Rules::standard(radius.unwrap_or(0) as u8, fog);
        layout.dealt(dice).start(Rules { radial_ties: players > 2, ..rules }, STARTING_CREDITS)
    };
    state.clock = settings.clock();
    state
}
