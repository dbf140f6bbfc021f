//! Getting to a server, hearing from it, and coming back.

use std::mem;

use ironwake_shared::protocol::{Code, GoodbyeKind};
use ironwake_shared::{Dice, Text};

use super::action::Action;
use super::archive::Showing;
use super::render::MESSAGE_ROWS;
use super::sheets::{Dialog, Prompt, Sheet};
use super::stay::{Spot, Stay};
use super::{App, Effect, TerminalCommand, questions};
use crate::connect::{ConnectRequest, ServerChoice, Startup};
use crate::profile::SavedReplay;
use crate::profile::{Bookmark, SavedServer};
use crate::ui::Tone;
use crate::ui::text::wrap;
use ironwake_connection::link::{Answer, LinkError, LinkEvent};
use ironwake_connection::session::{LinkState, SessionEvent, Target};

/// Where a trip began, which is where its failure is told.
#[derive(Default)]
pub(super) enum Origin {
    #[default]
    Menu,
    /// The command line.
    Shell,
    /// The note of an unfinished match.
    Bookmark(Code),
    /// A form, kept with all that the player put in it.
    Form(Box<dyn Sheet>),
}

impl App {
    pub(super) fn launch(&mut self, launch: Startup) {
        if let Some(gateway) = self.home.gateway.clone() {
            return self.land(&gateway);
        }
        match (Bookmark::for_startup(&launch, &self.home.bookmarks).cloned(), launch) {
            (_, Startup::Connect(trip)) => self.travel(trip, Origin::Shell),
            (Some(bookmark), Startup::Menu) => self.take_up(&bookmark),
            (None, Startup::Menu) => {}
            (_, Startup::Replay(checked)) => {
                self.present(Showing::Replay, SavedReplay { checked, you: None })
            }
        }
    }

    pub(super) fn take_up(&mut self, bookmark: &Bookmark) {
        self.sheets.clear();
        self.travel(bookmark.trip(), Origin::Bookmark(bookmark.code));
    }

    /// The match against the computer in whose place `trip` would start another.
    pub(super) fn resigned_by(&self, trip: &ConnectRequest) -> Option<&Bookmark> {
        let (ServerChoice::Offline { .. }, Target::Open(new_room)) = (&trip.server, &trip.target)
        else {
            return None;
        };
        let is_replaced =
            |it: &&Bookmark| it.server == SavedServer::Offline && it.game == new_room.game;
        self.home.bookmarks.iter().find(is_replaced).filter(|_| !new_room.settings.is_lesson())
    }

    /// Travels from the form on show, or else from the menu.
    pub(super) fn set_out(&mut self, trip: ConnectRequest) {
        let origin = self.sheets.pop().map_or(Origin::Menu, Origin::Form);
        self.travel(trip, origin);
    }

    pub(super) fn travel(&mut self, trip: ConnectRequest, origin: Origin) {
        let trip = match &self.home.gateway {
            Some(gateway) => gateway.redirect(trip),
            None => trip,
        };
        if let ServerChoice::Offline { seed: Some(seed) } = trip.server {
            // Repeatable like the match itself, but not the same draws as the computer's.
            self.dice = Dice::new(!seed);
        }
        self.effects.push(Effect::Connect(trip.clone()));
        self.stay = Some(Stay::new(trip, self.games));
        self.origin = origin;
    }

    pub(super) fn hear(&mut self, event: LinkEvent) {
        let Some(stay) = &mut self.stay else { return };
        let (before, was_in_arena) = (stay.spot(), stay.session.is_in_arena());
        let Some(notice) = stay.session.handle(event, self.now) else { return };
        if stay.follow(&notice, &self.theme, &mut self.dice).is_err() {
            return self.fail(&LinkError::Malformed.to_string());
        }
        if let Some(room) = stay.session.room().filter(|_| stay.game().is_none()) {
            let game = Text::excerpt(&room.game);
            return self.fail(&format!("This Ironwake has no game \"{game}\": update it to play."));
        }
        if stay.keep_score(&mut self.home.bests).is_some() {
            self.effects.push(Effect::SaveBestScores(self.home.bests.clone()));
        }
        let (spot, link_state) = (stay.spot(), stay.session.link_state().clone());
        if !matches!(link_state, LinkState::Up { .. }) {
            stay.talk.restore_unanswered();
        }
        let notices = stay.session.welcome().map_or(&[][..], |welcome| &welcome.notices);
        let notices = notices.iter().map(|it| &**it).collect::<Vec<_>>().join("\n");
        let is_new_here = !matches!(self.origin, Origin::Menu) && spot != Spot::OnTheWay;
        let is_watching = stay.session.is_watching();
        // What was opened in the arena stays open from one game to the next.
        if spot != before && !(was_in_arena && stay.session.is_in_arena()) {
            stay.talk.move_on();
            self.sheets.clear();
            self.flash = None;
            // An empty sea would otherwise look like a fault.
            if is_watching && matches!(spot, Spot::Match { is_over: false, .. }) {
                self.say(Tone::Accent, "You are watching, and see only what every player knows.");
            }
        }
        self.carry_result(&notice);
        if is_new_here {
            self.origin = Origin::Menu;
        }
        // The lobby lists them, but this player has gone straight past it.
        if is_new_here && spot != Spot::Lobby && !notices.is_empty() {
            self.announce(&notices);
        }
        if spot != before && spot != Spot::OnTheWay {
            self.greet_visitor();
        }
        self.sheets.iter_mut().for_each(|sheet| sheet.hear(&notice));
        self.keep_archive(&notice, before);
        let has_slipped = self.stay.as_mut().is_some_and(Stay::take_back_late);
        let flows = self.stay.as_ref().and_then(Stay::tempo).is_some();
        match (notice, link_state) {
            // A finished match stays on show, and its result says that the players have left.
            (SessionEvent::RoomClosed, _) if matches!(spot, Spot::Room(_)) => {
                self.open(questions::room_closed());
            }
            (SessionEvent::SocialEvent(word), _) => self.take_word(word),
            (SessionEvent::Refused(reason), _) if !has_slipped => self.refuse(&reason),
            // A refusal speaks of the round in which it was given.
            (SessionEvent::Step { new_round: true, .. }, _) if !flows => self.flash = None,
            (SessionEvent::Stranded(reason), _) => {
                let was_in_match = matches!(before, Spot::Match { .. });
                if !self.land_elsewhere(&reason) {
                    self.strand(&reason, &notices, was_in_match);
                }
            }
            (SessionEvent::LinkState, LinkState::Closed(cause)) => self.ask_or_fail(&cause),
            _ => {}
        }
    }

    /// Shows the server's lines at the bottom if they fit there, and else on a sheet.
    pub(super) fn announce(&mut self, lines: &str) {
        if wrap(lines, self.size.width.saturating_sub(2)).len() <= MESSAGE_ROWS {
            self.say(Tone::Warning, lines);
        } else {
            self.open(Dialog::new("From the server", lines).choice("Go on", Action::Close));
        }
    }

    /// Gives up on a room that is not to be had. The server tells its `notices` only once, and how
    /// the match there ended may be among them.
    fn strand(&mut self, reason: &str, notices: &str, was_in_match: bool) {
        let is_gone = |stay: &Stay| match self.origin {
            Origin::Bookmark(code) => stay.session.seated().iter().all(|room| room.code != code),
            _ => was_in_match,
        };
        if self.stay.as_ref().is_some_and(is_gone) {
            self.go_home();
            let news = format!("Its room closed while you were away.\n{notices}");
            self.open(Dialog::new("That match is over", news).choice("Main menu", Action::Close));
        } else {
            self.fail(format!("{reason} {notices}").trim_end());
        }
    }

    /// Asks for whatever could get the player past a closed connection.
    fn ask_or_fail(&mut self, cause: &LinkError) {
        self.sheets.clear();
        match cause {
            LinkError::Goodbye(goodbye) if goodbye.kind == GoodbyeKind::Name => {
                self.open(Prompt::name(&goodbye.reason, &self.home.name));
            }
            LinkError::Goodbye(goodbye) if goodbye.kind == GoodbyeKind::Password => {
                self.open(Prompt::password(&goodbye.reason));
            }
            LinkError::Goodbye(goodbye)
                if goodbye.kind == GoodbyeKind::Invite && self.home.gateway.is_some() =>
            {
                self.open(self.invite_prompt(&goodbye.reason));
            }
            LinkError::KeyChanged { server, pin } => {
                self.open(questions::changed_key(server, *pin))
            }
            _ => return self.fail(&cause.to_string()),
        }
        self.obstacle = Some(cause.to_string());
    }

    pub(super) fn reconnect(&mut self, answer: Answer) {
        self.sheets.clear();
        self.obstacle = None;
        self.effects.push(Effect::Reconnect(answer));
    }

    pub(super) fn close_sheet(&mut self) {
        self.sheets.pop();
        if let Some(reason) = self.obstacle.take_if(|_| self.sheets.is_empty()) {
            self.fail(&reason);
        }
    }

    pub(super) fn go(&mut self, target: Target) {
        if let Some(stay) = &mut self.stay {
            stay.drafts.send(&mut stay.session);
            stay.session.go(target);
        }
    }

    /// The lobby of the player's own server holds nothing that the title menu does not.
    pub(super) fn leave_room(&mut self) {
        self.forget_arena();
        self.go(Target::Lobby);
        let has_lobby = |stay: &Stay| {
            matches!(
                (&stay.server, stay.session.link_state()),
                (ServerChoice::Remote { .. }, LinkState::Up { .. })
            )
        };
        if !self.stay.as_ref().is_some_and(has_lobby) {
            self.go_home();
        }
    }

    /// Hangs up, and returns where the trip began.
    pub(super) fn go_home(&mut self) -> Origin {
        self.send_last_words();
        if self.stay.take().is_some() {
            self.effects.push(Effect::Disconnect);
        }
        self.sheets.clear();
        self.abandon_landing();
        (self.obstacle, self.flash, self.title, self.archive) = Default::default();
        mem::take(&mut self.origin)
    }

    /// Gives up a trip because the player wants to.
    pub(super) fn turn_back(&mut self) {
        let link_state = self.stay.as_ref().map(|stay| stay.session.link_state());
        if let (Origin::Bookmark(_), Some(LinkState::Down { cause, .. })) =
            (&self.origin, link_state)
        {
            // The server may be gone for good, so this is the time to offer forgetting it.
            return self.fail(&cause.to_string());
        }
        if let Origin::Form(form) = self.go_home() {
            self.sheets.push(form);
        }
    }

    /// Gives up a trip that cannot go on, and says why.
    pub(super) fn fail(&mut self, reason: &str) {
        let reason = Text::new(reason);
        let dialog = |title| Dialog::new(title, &*reason).choice("Main menu", Action::Close);
        match self.go_home() {
            Origin::Shell => self.command(TerminalCommand::Fail(reason.to_string())),
            Origin::Form(form) => {
                self.sheets.push(form);
                self.refuse(&reason);
            }
            Origin::Bookmark(code) => {
                self.open(
                    dialog("Cannot continue").choice("Forget that match", Action::Forget(code)),
                );
            }
            Origin::Menu => self.open(dialog("Cannot go on")),
        }
    }

    pub(super) fn quit(&mut self) {
        self.send_last_words();
        self.forget_arena();
        self.command(TerminalCommand::Quit);
    }

    /// The arena never ends, so whoever leaves it would otherwise start up in it for ever.
    fn forget_arena(&mut self) {
        let room = self.stay.as_ref().and_then(|stay| stay.session.room());
        let arena = room.filter(|room| room.settings.is_open());
        self.effects.extend(arena.map(|room| Effect::ForgetBookmark(room.code)));
    }

    fn send_last_words(&mut self) {
        if let Some(stay) = &mut self.stay {
            stay.drafts.send(&mut stay.session);
        }
        self.send_outgoing();
    }

    pub(super) fn send_outgoing(&mut self) {
        while let Some(message) = self.stay.as_mut().and_then(|stay| stay.session.poll_send()) {
            self.effects.push(Effect::Send(message));
        }
    }
}
