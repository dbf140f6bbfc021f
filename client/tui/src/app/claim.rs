//! The choice between claiming a match from an absent player and going on waiting.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::ClientMessage;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::App;
use super::action::Action;
use super::sheets::{Dialog, Sheet};
use crate::input::Input;
use crate::ui::{Hint, Theme};
use ironwake_connection::session::Claim;

/// How long the dialog ignores input after opening by itself, since that was meant for the match.
const INPUT_DELAY: Duration = Duration::from_secs(1);

const CLAIM: Action = Action::Request(ClientMessage::Claim);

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

impl App {
    /// Opens the dialog once for each absence, and closes it when that is over.
    pub(super) fn offer_claim(&mut self) {
        let Some(stay) = &mut self.stay else { return };
        let claim = stay.session.claim();
        if stay.offered_claim.take_if(|it| Some(&*it) != claim.as_ref()).is_some() {
            self.sheets.retain(|sheet| !sheet.offers(&CLAIM));
        }
        let Some(claim) = claim.filter(|_| stay.offered_claim.is_none()) else { return };
        if self.sheets.iter().any(|sheet| sheet.offers(&CLAIM)) {
            stay.offered_claim = Some(claim);
        } else if self.sheets.is_empty() && !stay.talk.is_typing() {
            let offer = Offer { dialog: dialog(&claim), armed_at: Some(self.now + INPUT_DELAY) };
            stay.offered_claim = Some(claim);
            self.open(offer);
            self.ring();
        }
    }
}

/// The dialog when the player did not ask for it.
struct Offer {
    dialog: Dialog,
    /// When it starts to take input, unless it has.
    armed_at: Option<Instant>,
}

impl Sheet for Offer {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        if self.armed_at.is_some() { None } else { self.dialog.handle(input) }
    }

    fn back(&mut self) -> bool {
        self.armed_at.is_some()
    }

    fn tick(&mut self, now: Instant) {
        self.armed_at.take_if(|at| *at <= now);
    }

    fn offers(&self, action: &Action) -> bool {
        self.dialog.offers(action)
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        self.dialog.draw(theme, area, buf)
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        self.dialog.hints(theme)
    }
}
