//! The lobby's list of matches to watch.

use ironwake_shared::protocol::{LiveMatch, Lobby, RoomSummary};

use crate::app::action::Action;
use crate::games::{self, Entry};
use crate::ui::{Row, Theme};
use ironwake_connection::session::Target;

/// A row for each live match in which the player is not `seated`.
pub(super) fn rows(
    lobby: &Lobby,
    seated: &[RoomSummary],
    games: &'static [Entry],
    theme: &Theme,
) -> Vec<Row<Action>> {
    let row = |LiveMatch { room, rated, spectators }: &LiveMatch| {
        let game = &games::find(games, &room.game)?.info;
        let players = match &room.players[..] {
            [one, other] => format!("{one} v {other}"),
            many => format!("{} players", many.len()),
        };
        let mut note = vec![players];
        note.extend(rated.then(|| "rated".into()));
        note.extend((*spectators > 0).then(|| format!("{spectators} watching")));
        let watch = Action::Go(Target::Watch(room.code));
        Some(Row::item(watch, game.title).note(note.join(theme.separator())))
    };
    let is_others = |live: &&LiveMatch| seated.iter().all(|own| own.code != live.room.code);
    lobby.live.iter().filter(is_others).filter_map(row).collect()
}
