//! What differs for a player who came through a gateway, and so has one server and no files.

use ironwake_shared::protocol::{Address, Code};

use super::App;
use super::action::Action;
use super::sheets::{Dialog, Prompt};
use super::stay::Spot;
use super::travel::Origin;
use crate::launch::{Trip, Venue};
use crate::session::{Goal, Reuse};
use crate::ui::Tone;

/// What the app knows of a visit through a gateway.
#[derive(Clone, Debug)]
pub(crate) struct Visiting {
    /// What to call the one server.
    pub(crate) server: Address,
    pub(crate) landing: Landing,
    /// For a guest, who has no key: the command that brings them back as the same player.
    pub(crate) way_back: Option<String>,
    /// Whether they have yet to be shown that command.
    pub(crate) is_new_guest: bool,
}

/// Where a visitor starts. Failing a room, it is their match in progress or else the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    Anywhere,
    /// They gave this code.
    Invited(Code),
    /// Their name happens to spell this code.
    Perhaps(Code),
}

/// What is still owed to a visitor who has just come.
#[derive(Default)]
pub(super) struct Reception {
    /// Where they are making for, until they are anywhere.
    landing: Option<Landing>,
    /// Why the room that they asked for was not to be had.
    missed_room: Option<String>,
    owes_way_back: bool,
}

impl Visiting {
    pub(crate) fn venue(&self) -> Venue {
        Venue::Remote { address: self.server.clone(), pin: None }
    }

    /// The last words for a guest.
    pub(crate) fn parting(&self) -> Option<String> {
        self.way_back.as_ref().map(|line| format!("To come back as the same player:\n  {line}"))
    }

    pub(super) fn trip(&self, goal: Goal) -> Trip {
        Trip { venue: self.venue(), goal }
    }

    /// Moves a trip to the player's own server onto the gateway's.
    pub(super) fn redirect(&self, mut trip: Trip) -> Trip {
        if let Goal::Open(wish) = &mut trip.goal
            && wish.reuse == Reuse::Replace
        {
            // Here the match that it replaced could be one against a person.
            if wish.settings.is_solo() {
                wish.computers = None;
            } else {
                wish.reuse = Reuse::Never;
            }
        }
        if matches!(trip.venue, Venue::Remote { .. }) { trip } else { self.trip(trip.goal) }
    }
}

impl App {
    pub(super) fn land(&mut self, visiting: &Visiting) {
        let goal = match visiting.landing {
            Landing::Anywhere => Goal::Resume,
            Landing::Invited(code) | Landing::Perhaps(code) => Goal::Room(code),
        };
        self.reception.landing = Some(visiting.landing);
        self.reception.owes_way_back = visiting.is_new_guest;
        self.travel(visiting.trip(goal), Origin::Shell);
    }

    /// Goes on without the room that a visitor's user name stood for. Returns false, and does
    /// nothing, if that is not what the server refused for `reason`.
    pub(super) fn land_elsewhere(&mut self, reason: &str) -> bool {
        match self.reception.landing.take() {
            Some(Landing::Invited(_)) => self.reception.missed_room = Some(reason.into()),
            Some(Landing::Perhaps(_)) => {}
            Some(Landing::Anywhere) | None => return false,
        }
        self.go(Goal::Resume);
        true
    }

    /// Tells a visitor who has come to a new spot what they have yet to hear.
    pub(super) fn greet_visitor(&mut self) {
        self.reception.landing = None;
        if let Some(reason) = self.reception.missed_room.take() {
            self.say(Tone::Warning, &reason);
        }
        // A match that starts at once sweeps the sheet away, so it returns until it is closed.
        if self.reception.owes_way_back {
            self.show_way_back();
        }
    }

    /// Notes that the player has closed a sheet, which once they have landed is the way back.
    pub(super) fn note_closing(&mut self) {
        let has_landed = self.stay.as_ref().is_some_and(|stay| stay.spot() != Spot::OnTheWay);
        self.reception.owes_way_back &= !has_landed;
    }

    /// Forgets the landing of a visitor who has turned back.
    pub(super) fn abandon_landing(&mut self) {
        (self.reception.landing, self.reception.missed_room) = (None, None);
    }

    pub(super) fn join_prompt(&self, typed: &str) -> Prompt {
        if self.home.visiting.is_some() { Prompt::join_here(typed) } else { Prompt::join(typed) }
    }

    pub(super) fn show_way_back(&mut self) {
        let Some(line) = self.home.way_back() else { return };
        let message = "You came without an ssh key. If your connection drops, this command brings back your \
             name and your seat. Copy it now (hold Shift as you drag), and keep it to yourself.";
        let dialog = Dialog::new("Playing as a guest", message).command(line);
        self.open(dialog.choice("Go on", Action::Close));
    }
}
