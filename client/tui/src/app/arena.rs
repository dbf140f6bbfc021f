//! What is said to a player in a server's arena, where one game gives way to the next at once.

use ironwake_shared::game::{Outcome, Verdict};
use ironwake_shared::{Seat, Text};

use super::App;
use super::action::{Action, Topic};
use super::company::Social;
use super::sheets::Dialog;
use super::stay::Stay;
use crate::ui::{LogLine, Tone};
use ironwake_connection::session::{SessionEvent, Target};

impl App {
    /// Keeps a game's result, which is on show for no time at all, and tells it in the next.
    pub(super) fn carry_result(&mut self, notice: &SessionEvent) {
        let Some(stay) = &mut self.stay else { return };
        let Some(battle) = stay.session.battle().filter(|_| stay.session.is_in_arena()) else {
            return stay.last_game.retain(|_| stay.session.is_in_arena());
        };
        match (notice, &battle.outcome) {
            (SessionEvent::Step { .. }, Some(outcome)) => {
                stay.last_game = result(outcome, &stay.session.names(), battle.viewer.seat());
            }
            (SessionEvent::Snapshot { .. }, None) if !stay.last_game.is_empty() => {
                let mut lines = std::mem::take(&mut stay.last_game);
                lines.push("A new game has begun.".into());
                lines.iter().for_each(|line| stay.note(LogLine::new(Tone::Warning, line.clone())));
                self.say(Tone::Warning, &lines.join(" "));
            }
            _ => {}
        }
    }
}

/// Who won and, unless that was `you`, how you did: a sentence each.
fn result(outcome: &Outcome, names: &[Text], you: Option<Seat>) -> Vec<String> {
    let points = |seat| outcome.score(seat).map_or(0, |score| score.points);
    let name = |seat: Seat| match names.get(seat.index()) {
        _ if you == Some(seat) => "You",
        name => name.map_or("?", |name| name),
    };
    let seats = Seat::all(outcome.verdicts.len());
    let leaders = Vec::from_iter(seats.filter(|&it| outcome.verdict(it) != Some(Verdict::Loss)));
    let headline = match (&leaders[..], outcome.winner()) {
        (_, Some(seat)) => format!("{} won with {}.", name(seat), points(seat)),
        (&[seat], None) => format!("{} ended with {}.", name(seat), points(seat)),
        _ => "The last game was a draw.".into(),
    };
    let own = you.filter(|&seat| leaders != [seat]).map(|it| format!("You scored {}.", points(it)));
    [headline].into_iter().chain(own).collect()
}

/// How a spectator of the arena takes a seat.
pub(super) fn way_in(stay: &Stay) -> Option<Action> {
    let room = stay.session.room().filter(|room| room.settings.is_open() && room.you.is_none())?;
    Some(Action::Go(Target::Room(room.code)))
}

/// What a spectator sees while there is no game.
pub(super) fn empty() -> Dialog {
    Dialog::new("The arena is empty", "A game begins as soon as anybody joins. Enter joins.")
}

/// Leaving keeps nobody waiting and loses nothing, so nothing here asks twice.
pub(super) fn menu(stay: &Stay, has_way_back: bool) -> Dialog {
    let choices = [
        Some(("Back to the game", Action::Close)),
        way_in(stay).map(|join| ("Join in", join)),
        Some(("Leaderboard", Action::Show(Topic::Leaderboard))),
        Some(("Help and rules", Action::Show(Topic::Help))),
        Some(("Settings", Action::Show(Topic::Preferences))),
        Some(("Talk", Social::Talk.into())),
        Some(("Mute", Social::ShowMutes.into())),
        has_way_back.then_some(("Your way back", Action::Show(Topic::WayBack))),
        Some(("Lobby", Action::LeaveRoom)),
        Some(("Main menu", Action::LeaveServer)),
        Some(("Quit", Action::Quit)),
    ];
    let choices = choices.into_iter().flatten();
    choices.fold(Dialog::new("Arena", ""), |menu, (label, action)| menu.choice(label, action))
}
