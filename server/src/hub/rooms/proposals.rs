//! Draws and pauses, which take the agreement of everyone who is still in the match.

use ironwake_shared::Seat;
use ironwake_shared::protocol::{Proposal, Proposals};

use crate::hub::context::Context;
use crate::hub::refusal::{Refusal, Result};
use crate::hub::table::GameTable;

/// Whether `proposal` makes sense in the table's match.
pub(super) fn check(table: &GameTable, cx: &Context, proposal: Proposal) -> Result {
    let is_computer = |seat| table.seats()[seat].is_computer();
    match proposal {
        Proposal::Draw if table.settings().is_solo() => Err(Refusal::NobodyToAsk),
        Proposal::Draw if in_play(table).any(is_computer) => Err(Refusal::ComputerPlaysOn),
        Proposal::Draw => Ok(()),
        Proposal::Pause => table
            .runner()
            .and_then(|it| it.time_left(cx.now.moment))
            .map(drop)
            .ok_or(Refusal::NoClock),
    }
}

/// Carries out whatever everyone has now agreed to, and returns whether there was anything.
pub(super) fn settle(proposals: &mut Proposals, table: &mut GameTable, cx: &mut Context) -> bool {
    let before = proposals.clone();
    for proposal in Proposal::ALL {
        let agreed = proposals.agreed_mut(proposal);
        agreed.retain(|&seat| table.is_in_play(seat));
        let agrees = |seat| agreed.contains(&seat) || table.seats()[seat].is_computer();
        if agreed.is_empty() || !in_play(table).all(agrees) {
            continue;
        }
        agreed.clear();
        match proposal {
            Proposal::Draw => table.play(cx, |runner, now| runner.handle_draw(now)),
            Proposal::Pause => set_paused(proposals, table, cx, true),
        }
    }
    // Computers would never start the clocks again.
    if proposals.is_paused && in_play(table).all(|seat| table.seats()[seat].is_computer()) {
        set_paused(proposals, table, cx, false);
    }
    *proposals != before
}

pub(super) fn set_paused(
    proposals: &mut Proposals,
    table: &mut GameTable,
    cx: &mut Context,
    is_paused: bool,
) {
    proposals.is_paused = is_paused;
    table.play(cx, |runner, now| runner.set_paused(now, is_paused));
}

fn in_play(table: &GameTable) -> impl Iterator<Item = Seat> {
    Seat::all(table.seats().len()).filter(|&seat| table.is_in_play(seat))
}
