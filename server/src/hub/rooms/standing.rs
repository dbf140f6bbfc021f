//! How a player stands in an ordinary room, for their list of rooms and for a result that they missed.

use ironwake_shared::game::{Ending, Verdict};
use ironwake_shared::protocol::{OwnSeat, Phase, Turn};
use ironwake_shared::round::Activity;
use ironwake_shared::{Seat, Text};

use crate::hub::context::Context;
use crate::hub::players::Players;
use crate::hub::table::{GameTable, RoomDetails};
use crate::store::SeatOwner;

pub(super) fn own_seat(
    table: &GameTable,
    details: &RoomDetails,
    seat: Seat,
    cx: &Context,
) -> OwnSeat {
    let (seats, runner, is_paused) = (table.seats(), table.runner(), details.proposals.is_paused);
    let has_asked = |owner: &SeatOwner| matches!(owner, SeatOwner::Player { rematch: true, .. });
    let turn = match (table.phase(), &seats[seat].owner) {
        (_, SeatOwner::Challenged(_)) => Turn::Challenged,
        (Phase::Waiting, _) => Turn::Unfilled,
        (Phase::Playing, _) if is_paused => Turn::Paused,
        (Phase::Playing, _) => match runner.map(|it| it.activity(seat)) {
            Some(Activity::Planning) => Turn::Yours,
            _ => Turn::Theirs,
        },
        (Phase::Finished, own) if has_asked(own) => Turn::Unfilled,
        (Phase::Finished, _) if seats.iter().any(|(_, it)| has_asked(&it.owner)) => Turn::Rematch,
        (Phase::Finished, _) => Turn::Over,
    };
    let left = runner.and_then(|it| it.time_left(cx.now.moment)).filter(|_| !is_paused);
    let left_secs = left.and_then(|left| left.as_secs().try_into().ok());
    OwnSeat { turn, opponents: opponents(table, seat, &cx.players), left_secs }
}

/// How the match ended, for a player in `seat` who was not there to see it.
pub(super) fn result_notice(
    table: &GameTable,
    details: &RoomDetails,
    seat: Seat,
    players: &Players,
) -> Option<Text> {
    let outcome = table.runner()?.outcome()?;
    let result = match outcome.verdict(seat)? {
        _ if outcome.ending == Ending::Abandoned => "was abandoned",
        Verdict::Win => "ended in a win for you",
        Verdict::Loss => "ended in a loss for you",
        Verdict::Draw => "ended in a draw",
    };
    let others =
        Vec::from_iter(opponents(table, seat, players).iter().map(Text::to_string)).join(", ");
    let rating = details.rated_players.get(seat.index()).and_then(|it| {
        Some(format!(" Your rating went from {} to {}.", it.change.before, it.change.after?))
    });
    let (title, rating) = (table.game().info.title, rating.unwrap_or_default());
    Some(format!("While you were away, {title} against {others} {result}.{rating}").into())
}

fn opponents(table: &GameTable, seat: Seat, players: &Players) -> Vec<Text> {
    table.seats().names(players).filter(|&(other, _)| other != seat).map(|(_, name)| name).collect()
}
