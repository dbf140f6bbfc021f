//! Getting to a server, hearing from it, and coming back.

use std::mem;

use ironwake_shared::protocol::Parting;
use ironwake_shared::{Dice, Text};

use super::action::Action;
use super::sheets::{Dialog, Prompt, Sheet};
use super::stay::{Spot, Stay};
use super::{App, Chore, Effect, questions};
use crate::launch::{Launch, Trip, Venue};
use crate::link::{LinkError, LinkEvent};
use crate::profile::Site;
use crate::session::{Goal, Health, Notice};
use crate::ui::Tone;
use crate::visit::Answer;

/// Where a trip began, which is where its failure is told.
#[derive(Default)]
pub(super) enum Origin {
    #[default]
    Menu,
    /// The command line.
    Shell,
    /// The note of an unfinished match.
    Bookmark,
    /// A form, kept with all that the player put in it.
    Form(Box<dyn Sheet>),
}

impl App {
    pub(super) fn launch(&mut self, launch: Launch) {
        let is_awaited = self.home.unfinished.as_ref().is_some_and(|it| it.site != Site::Offline);
        match launch {
            Launch::Trip(trip) => self.travel(trip, Origin::Shell),
            Launch::Menu if is_awaited => self.take_up_unfinished(),
            Launch::Menu => {}
        }
    }

    pub(super) fn take_up_unfinished(&mut self) {
        if let Some(bookmark) = &self.home.unfinished {
            self.travel(bookmark.trip(), Origin::Bookmark);
        }
    }

    pub(super) fn travel(&mut self, trip: Trip, origin: Origin) {
        if let Venue::Offline { seed: Some(seed) } = trip.venue {
            // Repeatable like the match itself, but not the same draws as the computer's.
            self.dice = Dice::new(!seed);
        }
        self.effects.push(Effect::Open(trip.venue.clone()));
        self.stay = Some(Stay::new(trip, self.games));
        self.origin = origin;
    }

    pub(super) fn hear(&mut self, event: LinkEvent) {
        let Some(stay) = &mut self.stay else { return };
        let before = stay.spot();
        let Some(notice) = stay.session.handle(event, self.now) else { return };
        if stay.follow(&notice, &self.theme, &mut self.dice).is_err() {
            return self.fail(&LinkError::Garbled.to_string());
        }
        if let Some(room) = stay.session.room().filter(|_| stay.game().is_none()) {
            let game = Text::excerpt(&room.game);
            return self.fail(&format!("This Ironwake has no game \"{game}\": update it to play."));
        }
        let (spot, health) = (stay.spot(), stay.session.health().clone());
        let notices = stay.session.welcome().map_or(&[][..], |welcome| &welcome.notices);
        let is_new_here = !matches!(self.origin, Origin::Menu) && spot != Spot::OnTheWay;
        // The lobby lists them, but this player has gone straight past it.
        let missed = (is_new_here && spot != Spot::Lobby && !notices.is_empty())
            .then(|| notices.iter().map(|it| &**it).collect::<Vec<_>>().join(" "));
        if spot != before {
            self.sheets.clear();
            self.flash = None;
        }
        if is_new_here {
            self.origin = Origin::Menu;
        }
        if let Some(notices) = missed {
            self.say(Tone::Warning, &notices);
        }
        match (notice, health) {
            (Notice::Refused(reason), _) => self.refuse(&reason),
            // A refusal speaks of the round in which it was given.
            (Notice::Step { new_round: true, .. }, _) => self.flash = None,
            (Notice::Stranded(reason), _) => self.fail(&reason),
            (Notice::Health, Health::Closed(cause)) => self.ask_or_fail(&cause),
            _ => {}
        }
    }

    /// Asks for whatever could get the player past a closed connection.
    fn ask_or_fail(&mut self, cause: &LinkError) {
        self.sheets.clear();
        match cause {
            LinkError::Goodbye(goodbye) if goodbye.parting == Parting::Name => {
                self.open(Prompt::name(&goodbye.reason, &self.home.name));
            }
            LinkError::Goodbye(goodbye) if goodbye.parting == Parting::Password => {
                self.open(Prompt::password(&goodbye.reason));
            }
            LinkError::KeyChanged { server, pin } => {
                self.open(questions::changed_key(server, *pin))
            }
            _ => return self.fail(&cause.to_string()),
        }
        self.obstacle = Some(cause.to_string());
    }

    pub(super) fn redial(&mut self, answer: Answer) {
        self.sheets.clear();
        self.obstacle = None;
        self.effects.push(Effect::Redial(answer));
    }

    pub(super) fn close_sheet(&mut self) {
        self.sheets.pop();
        if let Some(reason) = self.obstacle.take_if(|_| self.sheets.is_empty()) {
            self.fail(&reason);
        }
    }

    pub(super) fn go(&mut self, goal: Goal) {
        if let Some(stay) = &mut self.stay {
            stay.session.go(goal);
        }
    }

    /// The lobby of the player's own server holds nothing that the title menu does not.
    pub(super) fn leave_room(&mut self) {
        self.go(Goal::Lobby);
        let has_lobby = |stay: &Stay| {
            matches!(
                (&stay.venue, stay.session.health()),
                (Venue::Remote { .. }, Health::Up { .. })
            )
        };
        if !self.stay.as_ref().is_some_and(has_lobby) {
            self.go_home();
        }
    }

    /// Hangs up, and returns where the trip began.
    pub(super) fn go_home(&mut self) -> Origin {
        self.send_outgoing();
        if self.stay.take().is_some() {
            self.effects.push(Effect::Close);
        }
        self.sheets.clear();
        (self.obstacle, self.flash, self.title) = Default::default();
        mem::take(&mut self.origin)
    }

    /// Gives up a trip because the player wants to.
    pub(super) fn turn_back(&mut self) {
        if let Origin::Form(form) = self.go_home() {
            self.sheets.push(form);
        }
    }

    /// Gives up a trip that cannot go on, and says why.
    pub(super) fn fail(&mut self, reason: &str) {
        let reason = Text::new(reason);
        let dialog = |title| Dialog::new(title, &*reason).choice("Main menu", Action::Close);
        match self.go_home() {
            Origin::Shell => self.chore(Chore::Fail(reason.to_string())),
            Origin::Form(form) => {
                self.sheets.push(form);
                self.refuse(&reason);
            }
            Origin::Bookmark => {
                self.open(dialog("Cannot continue").choice("Forget that match", Action::Forget));
            }
            Origin::Menu => self.open(dialog("Cannot go on")),
        }
    }

    pub(super) fn send_outgoing(&mut self) {
        while let Some(message) = self.stay.as_mut().and_then(|stay| stay.session.poll_send()) {
            self.effects.push(Effect::Send(message));
        }
    }
}
