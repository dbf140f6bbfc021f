//! What differs for a player who came through a gateway, and so has one server and no files.

use std::mem;

use ironwake_shared::protocol::{Code, Name};

use super::action::Action;
use super::sheets::{Dialog, Prompt};
use super::travel::Origin;
use super::{App, Effect, ProfileSummary};
use crate::gateway::{GatewayInfo, GuestPrompt, StartRoom};
use crate::preferences::Preferences;
use crate::ui::Tone;
use ironwake_connection::session::Target;

const SEAT_WAITS: &str = "A guest's seat is waiting here.\n\
    If it is yours, type your resume code.\nIf you are new, just press Enter.";
const WATCH_OR_RESUME: &str = "The room has no free seat.\n\
    If one of its seats is yours, type your resume code.\nTo watch, just press Enter.";

/// What a visitor typed at one of the prompts that only visitors get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Name(Name),
    Room(Code),
    ResumeCode(String),
    NoResumeCode,
}

/// What is still owed to a visitor who has just come.
#[derive(Default)]
pub(super) struct Reception {
    /// Where they are making for, until they are anywhere.
    start_room: Option<StartRoom>,
    /// Why the room that they asked for was not to be had.
    missed_room: Option<String>,
}

impl App {
    pub(super) fn land(&mut self, gateway: &GatewayInfo) {
        self.origin = Origin::Shell;
        match gateway.prompt {
            Some(GuestPrompt::Name) => self.ask_name(),
            Some(GuestPrompt::ResumeCode) => self.ask_first(Prompt::resume_code(SEAT_WAITS)),
            None => self.connect_to(gateway.start_room),
        }
    }

    fn ask_name(&mut self) {
        // A user name that was a code has given way to the fallback, which suits nobody.
        let name = Some(&self.home.name).filter(|name| **name != Name::nearest(""));
        let resume_command = self.home.resume_command().unwrap_or_default();
        self.ask_first(Prompt::guest_name(name.map_or("", |name| name.as_ref()), resume_command));
    }

    /// Closing this prompt ends the visit.
    fn ask_first(&mut self, prompt: Prompt) {
        self.sheets.clear();
        self.open(prompt);
        self.obstacle = Some("You have left.".into());
    }

    /// For a private server, which has refused the visitor for `reason`.
    pub(super) fn invite_prompt(&self, reason: &str) -> Prompt {
        let gave_no_code = matches!(self.reception.start_room, Some(StartRoom::Guessed(_)));
        Prompt::invite(if gave_no_code {
            "This game is private: ask its host for an invite."
        } else {
            reason
        })
    }

    pub(super) fn take_reply(&mut self, reply: Reply) {
        let Some(start_room) = self.home.gateway.as_ref().map(|it| it.start_room) else { return };
        match reply {
            Reply::Name(name) => {
                self.effects.push(Effect::Rename(name));
                self.connect_to(start_room);
            }
            Reply::Room(code) => self.connect_to(StartRoom::Invited(code)),
            Reply::ResumeCode(typed) => self.effects.push(Effect::ResumeGuest(typed)),
            Reply::NoResumeCode if self.stay.is_none() => self.ask_name(),
            Reply::NoResumeCode => self.close_sheet(),
        }
    }

    /// Starts over as the guest whose resume code was typed.
    pub(super) fn resume(
        &mut self,
        home: ProfileSummary,
        preferences: Result<Preferences, String>,
    ) {
        let watched = self.stay.as_ref().and_then(|stay| stay.session.room()).map(|room| room.code);
        let start_room =
            watched.map(StartRoom::Invited).or(home.gateway.as_ref().map(|it| it.start_room));
        (self.home, self.origin) = (home, Origin::Shell);
        self.connect_to(start_room.unwrap_or(StartRoom::Anywhere));
        self.recall_preferences(preferences);
    }

    fn connect_to(&mut self, start_room: StartRoom) {
        let target = start_room.code().map_or(Target::Resume, Target::Room);
        let Some(trip) = self.home.gateway.as_ref().map(|it| it.trip(target)) else { return };
        self.sheets.clear();
        self.obstacle = None;
        self.reception = Reception { start_room: Some(start_room), missed_room: None };
        let origin = mem::take(&mut self.origin);
        self.travel(trip, origin);
    }

    /// Goes on without a seat in the room that a visitor asked for: to watch it, or else to the
    /// lobby. Returns false, and does nothing, if that is not what the server refused for `reason`.
    pub(super) fn land_elsewhere(&mut self, reason: &str) -> bool {
        let target = match self.reception.start_room.take() {
            Some(StartRoom::Invited(code)) => {
                self.reception.missed_room = Some(reason.into());
                self.reception.start_room = Some(StartRoom::Guessed(code));
                Target::Watch(code)
            }
            Some(StartRoom::Guessed(_)) => Target::Resume,
            Some(StartRoom::Anywhere) | None => return false,
        };
        self.go(target);
        true
    }

    /// Tells a visitor who has come to a new spot why it is not the seat that they asked for.
    pub(super) fn greet_visitor(&mut self) {
        let Some(reason) = mem::take(&mut self.reception).missed_room else { return };
        if !self.stay.as_ref().is_some_and(|stay| stay.session.is_watching()) {
            self.say(Tone::Warning, &reason);
        } else if self.home.resume_command().is_some() {
            self.open(Prompt::resume_code(WATCH_OR_RESUME));
        } else {
            self.say(Tone::Warning, "The room has no seat for you, so you are watching.");
        }
    }

    /// Forgets the landing of a visitor who has turned back.
    pub(super) fn abandon_landing(&mut self) {
        (self.reception.start_room, self.reception.missed_room) = (None, None);
    }

    pub(super) fn join_prompt(&self, typed: &str) -> Prompt {
        if self.home.gateway.is_some() { Prompt::join_here(typed) } else { Prompt::join(typed) }
    }

    pub(super) fn show_way_back(&mut self) {
        let Some(line) = self.home.resume_command() else { return };
        let dialog = Dialog::new("Playing as a guest", Prompt::WAY_BACK).command(line);
        self.open(dialog.choice("Go on", Action::Close));
    }
}
