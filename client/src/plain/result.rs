//! How a match ended, in words.

use ironwake_shared::Viewer;
use ironwake_shared::game::{Departure, Ending, Outcome, Verdict};
use ironwake_shared::protocol::Room;
use ironwake_tui::games::Participants;

/// What a rated match did to the player's rating.
pub(super) fn rating(room: &Room) -> Option<String> {
    let change = room.rating_changes.get(room.you?.index())?;
    let (before, after) = (change.before.points, change.after?);
    let note = if after.provisional { ", and is provisional" } else { "" };
    Some(format!("Your rating went from {before} to {}{note}.", after.points))
}

/// The last line, given the game's own `explanation` of a match that was played out.
pub(super) fn result(outcome: &Outcome, explanation: String, participants: Participants) -> String {
    let verdict = match participants.viewer.seat().and_then(|seat| outcome.verdict(seat)) {
        Some(Verdict::Win) => "You win".into(),
        Some(Verdict::Loss) => "You lose".into(),
        Some(Verdict::Draw) => "Draw".into(),
        None => outcome
            .winner()
            .map_or("Draw".into(), |seat| format!("{} wins", participants.name(seat))),
    };
    let cause = match &outcome.ending {
        Ending::Played => return format!("{verdict}. {explanation}"),
        Ending::Abandoned => "nobody came back to the match".to_owned(),
        Ending::Agreed => "the players agreed to it".to_owned(),
        Ending::Left { seats, why } => {
            let name = |&seat| {
                if participants.viewer == Viewer::Seat(seat) {
                    "you"
                } else {
                    participants.name(seat)
                }
            };
            let reason = match why {
                Departure::Resigned => "resigned",
                Departure::StayedAway => "stayed away too long",
                Departure::MissedRounds => "let too many rounds run out",
            };
            format!("{} {reason}", seats.iter().map(name).collect::<Vec<_>>().join(" and "))
        }
    };
    format!("{verdict}: {cause}.")
}
