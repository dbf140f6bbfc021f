//! The choice between claiming a match from an absent player and going on waiting.

use std::time::{Duration, Instant};

use ironwake_connection::session::Claim;
use ironwake_shared::protocol::ClientMessage;

use crate::app::action::Action;
use crate::app::modals::Dialog;
use crate::app::output::Output;

/// How long the dialog ignores input after opening by itself, since that was meant for the match.
const INPUT_DELAY: Duration = Duration::from_secs(1);
const CLAIM: Action = Action::Request(ClientMessage::Claim);

/// Opens the dialog once for each absence, and closes it when that is over.
#[derive(Default)]
pub(super) struct ClaimOffer {
    offered: Option<Claim>,
}

impl ClaimOffer {
    /// Follows `claim`, which is what the player may claim now.
    pub(super) fn update(
        &mut self,
        claim: Option<Claim>,
        is_typing: bool,
        now: Instant,
        out: &mut Output,
    ) {
        if self.offered.take_if(|it| Some(&*it) != claim.as_ref()).is_some() {
            out.modals.close_with_choice(&CLAIM);
        }
        let Some(claim) = claim.filter(|_| self.offered.is_none()) else { return };
        if out.modals.is_empty() && !is_typing {
            out.modals.open(dialog(&claim).locked_until(now + INPUT_DELAY));
            out.ring();
        }
        self.offered = out.modals.has_choice(&CLAIM).then_some(claim);
    }
}

/// The name of the choice, here and in the match menu.
pub(super) fn label(claim: &Claim) -> &'static str {
    if claim.wins { "Claim the win" } else { "Play on without them" }
}

pub(super) fn dialog(claim: &Claim) -> Dialog {
    let message = format!(
        "{} The match stands still while you wait, and this choice stays in the menu.",
        claim.grounds()
    );
    Dialog::new("Go on waiting?", message)
        .choice("Go on waiting", Action::Close)
        .choice(label(claim), CLAIM)
}
