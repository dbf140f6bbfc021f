//! What differs for a player who came through a gateway, and so has one server and no files.

use std::mem;

use ironwake_shared::protocol::{Address, Code, Name};

use super::action::Action;
use super::sheets::{Dialog, Prompt};
use super::travel::Origin;
use super::{App, Effect, Home};
use crate::launch::{Trip, Venue};
use crate::preferences::Preferences;
use crate::session::{Goal, Reuse};
use crate::ui::Tone;

const SEAT_WAITS: &str = "A guest's seat is waiting here.\n\
    If it is yours, type your resume code.\nIf you are new, just press Enter.";
const WATCH_OR_RESUME: &str = "The room has no free seat.\n\
    If one of its seats is yours, type your resume code.\nTo watch, just press Enter.";

/// What the app knows of a visit through a gateway.
#[derive(Clone, Debug)]
pub(crate) struct Visiting {
    /// What to call the one server.
    pub(crate) server: Address,
    pub(crate) landing: Landing,
    /// For a guest, who has no key: the command that brings them back as the same player.
    pub(crate) way_back: Option<String>,
    /// What a new guest answers before connecting, so that no clock runs meanwhile.
    pub(crate) question: Option<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Name,
    /// A guest's seat is waiting, and may be theirs.
    ResumeCode,
}

/// What a visitor typed at one of the prompts that only visitors get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Name(Name),
    Room(Code),
    ResumeCode(String),
    NoResumeCode,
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
}

/// Whether `word` is a guest's resume code, or a failed try at one.
pub(crate) fn is_resume_code(word: &str) -> bool {
    // Anything shorter, such as `guest-2`, is somebody's name.
    word.len() >= 18 && word.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("guest-"))
}

impl Landing {
    pub(crate) fn code(self) -> Option<Code> {
        match self {
            Self::Anywhere => None,
            Self::Invited(code) | Self::Perhaps(code) => Some(code),
        }
    }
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
        self.origin = Origin::Shell;
        match visiting.question {
            Some(Question::Name) => self.ask_name(),
            Some(Question::ResumeCode) => self.ask_first(Prompt::resume_code(SEAT_WAITS)),
            None => self.connect_to(visiting.landing),
        }
    }

    fn ask_name(&mut self) {
        // A user name that was a code has given way to the fallback, which suits nobody.
        let name = Some(&self.home.name).filter(|name| **name != Name::nearest(""));
        let way_back = self.home.way_back().unwrap_or_default();
        self.ask_first(Prompt::guest_name(name.map_or("", |name| name.as_ref()), way_back));
    }

    /// Closing this prompt ends the visit.
    fn ask_first(&mut self, prompt: Prompt) {
        self.sheets.clear();
        self.open(prompt);
        self.obstacle = Some("You have left.".into());
    }

    /// For a private server, which has refused the visitor for `reason`.
    pub(super) fn invite_prompt(&self, reason: &str) -> Prompt {
        let gave_no_code = matches!(self.reception.landing, Some(Landing::Perhaps(_)));
        Prompt::invite(if gave_no_code {
            "This game is private: ask its host for an invite."
        } else {
            reason
        })
    }

    pub(super) fn take_reply(&mut self, reply: Reply) {
        let Some(landing) = self.home.visiting.as_ref().map(|it| it.landing) else { return };
        match reply {
            Reply::Name(name) => {
                self.effects.push(Effect::Rename(name));
                self.connect_to(landing);
            }
            Reply::Room(code) => self.connect_to(Landing::Invited(code)),
            Reply::ResumeCode(typed) => self.effects.push(Effect::Resume(typed)),
            Reply::NoResumeCode if self.stay.is_none() => self.ask_name(),
            Reply::NoResumeCode => self.close_sheet(),
        }
    }

    /// Starts over as the guest whose resume code was typed.
    pub(super) fn resume(&mut self, home: Home, preferences: Result<Preferences, String>) {
        let watched = self.stay.as_ref().and_then(|stay| stay.session.room()).map(|room| room.code);
        let landing = watched.map(Landing::Invited).or(home.visiting.as_ref().map(|it| it.landing));
        (self.home, self.origin) = (home, Origin::Shell);
        self.connect_to(landing.unwrap_or(Landing::Anywhere));
        self.recall_preferences(preferences);
    }

    fn connect_to(&mut self, landing: Landing) {
        let goal = landing.code().map_or(Goal::Resume, Goal::Room);
        let Some(trip) = self.home.visiting.as_ref().map(|it| it.trip(goal)) else { return };
        self.sheets.clear();
        self.obstacle = None;
        self.reception = Reception { landing: Some(landing), missed_room: None };
        let origin = mem::take(&mut self.origin);
        self.travel(trip, origin);
    }

    /// Goes on without a seat in the room that a visitor asked for: to watch it, or else to the
    /// lobby. Returns false, and does nothing, if that is not what the server refused for `reason`.
    pub(super) fn land_elsewhere(&mut self, reason: &str) -> bool {
        let goal = match self.reception.landing.take() {
            Some(Landing::Invited(code)) => {
                self.reception.missed_room = Some(reason.into());
                self.reception.landing = Some(Landing::Perhaps(code));
                Goal::Watch(code)
            }
            Some(Landing::Perhaps(_)) => Goal::Resume,
            Some(Landing::Anywhere) | None => return false,
        };
        self.go(goal);
        true
    }

    /// Tells a visitor who has come to a new spot why it is not the seat that they asked for.
    pub(super) fn greet_visitor(&mut self) {
        let Some(reason) = mem::take(&mut self.reception).missed_room else { return };
        if !self.stay.as_ref().is_some_and(|stay| stay.session.is_watching()) {
            self.say(Tone::Warning, &reason);
        } else if self.home.way_back().is_some() {
            self.open(Prompt::resume_code(WATCH_OR_RESUME));
        } else {
            self.say(Tone::Warning, "The room has no seat for you, so you are watching.");
        }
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
        let dialog = Dialog::new("Playing as a guest", Prompt::WAY_BACK).command(line);
        self.open(dialog.choice("Go on", Action::Close));
    }
}
