//! A server's arena, where each game follows the last at once.

use ironwake_connection::session::{Session, SessionEvent, Target};
use ironwake_shared::game::{Outcome, Verdict};
use ironwake_shared::{Seat, Text};

use crate::app::action::Action;
use crate::app::modals::Dialog;
use crate::app::output::Output;
use crate::event::Effect;
use crate::ui::{LogLine, Tone};

/// Keeps a game's result, which is on show for no time at all, to report it in the next game.
#[derive(Default)]
pub(super) struct ArenaResult {
    unreported: Vec<String>,
}

impl ArenaResult {
    /// Returns the lines for the match's log.
    pub(super) fn handle_event(
        &mut self,
        event: &SessionEvent,
        session: &Session,
        out: &mut Output,
    ) -> Vec<LogLine> {
        match (event, session.match_state().map(|state| (&state.outcome, state.viewer))) {
            _ if !session.is_in_arena() => self.unreported.clear(),
            (SessionEvent::Step { .. }, Some((Some(outcome), viewer))) => {
                self.unreported = result(outcome, &session.names(), viewer.seat());
            }
            (SessionEvent::Snapshot { .. }, Some((None, _))) if !self.unreported.is_empty() => {
                self.unreported.push("A new game has begun.".into());
                out.status.show(Tone::Warning, &self.unreported.join(" "));
                let lines = self.unreported.drain(..);
                return lines.map(|line| LogLine::new(Tone::Warning, line)).collect();
            }
            _ => {}
        }
        Vec::new()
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
    let place = |own| 1 + Seat::all(names.len()).filter(|&it| points(it) > points(own)).count();
    let own = you.filter(|&seat| leaders != [seat]);
    let own = own.map(|it| format!("You scored {}, in place {}.", points(it), place(it)));
    [headline].into_iter().chain(own).collect()
}

/// How a spectator of the arena takes a seat.
pub(super) fn join_action(session: &Session) -> Option<Action> {
    let room = session.room().filter(|_| session.is_in_arena() && session.is_watching())?;
    Some(Action::GoTo(Target::Room(room.code)))
}

/// The arena never ends, so whoever leaves it would otherwise start up in it for ever.
pub(super) fn forget_bookmark(session: &Session, out: &mut Output) {
    if let Some(room) = session.room().filter(|_| session.is_in_arena()) {
        out.emit(Effect::ForgetBookmark(room.code));
    }
}

/// What a spectator sees while there is no game.
pub(super) fn empty() -> Dialog {
    Dialog::new("The arena is empty", "A game begins as soon as anybody joins. Enter joins.")
}
