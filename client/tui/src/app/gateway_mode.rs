//! What differs for a player who came through a gateway: guest prompts, and the first room.

use std::mem;

use ironwake_connection::session::Target;
use ironwake_shared::protocol::Name;

use super::action::Action;
use super::env::Env;
use super::modals::{Dialog, Prompt};
use super::output::Output;
use crate::gateway::{GuestPrompt, StartRoom};
use crate::profile::ProfileSummary;
use crate::ui::Tone;

const SEAT_WAITS: &str = "A guest's seat is waiting here.\n\
    If it is yours, type your resume code.\nIf you are new, just press Enter.";
const WATCH_OR_RESUME: &str = "The room has no free seat.\n\
    If one of its seats is yours, type your resume code.\nTo watch, just press Enter.";
const PRIVATE: &str = "This game is private: ask its host for an invite.";

/// Takes a gateway's player to their first page: a seat in the room that they asked for, failing
/// that its spectators, and failing that their own match or the lobby.
#[derive(Default)]
pub(crate) struct StartRoomFallback {
    /// The room being tried, until the player is on any page.
    trying: Option<StartRoom>,
    /// Why they got no seat in it.
    refusal: Option<String>,
}

impl StartRoomFallback {
    /// Starts over, and returns the first target.
    pub(crate) fn start(&mut self, room: StartRoom) -> Target {
        *self = Self { trying: Some(room), refusal: None };
        room.code().map_or(Target::Resume, Target::Room)
    }

    /// The target to try next, now that the server has refused the last for `reason`.
    pub(crate) fn next(&mut self, reason: &str) -> Option<Target> {
        match self.trying.take()? {
            StartRoom::Invited(code) => {
                *self =
                    Self { trying: Some(StartRoom::Guessed(code)), refusal: Some(reason.into()) };
                Some(Target::Watch(code))
            }
            StartRoom::Guessed(_) => Some(Target::Resume),
            StartRoom::Anywhere => None,
        }
    }

    /// Tells a player who has reached a page why it is not the seat that they asked for.
    pub(crate) fn finish(&mut self, is_watching: bool, env: &Env, out: &mut Output) {
        let Some(reason) = mem::take(self).refusal else { return };
        if !is_watching {
            out.status.show(Tone::Warning, &reason);
        } else if env.profile.resume_command().is_some() {
            out.modals.open(Prompt::resume_code(WATCH_OR_RESUME));
        } else {
            out.status.show(Tone::Warning, "The room has no seat for you, so you are watching.");
        }
    }

    /// Asks for an invite to a private server, which has refused the player for `reason`.
    pub(crate) fn invite_prompt(&self, reason: &str) -> Prompt {
        let gave_no_code = matches!(self.trying, Some(StartRoom::Guessed(_)));
        Prompt::invite(if gave_no_code { PRIVATE } else { reason })
    }
}

pub(crate) fn guest_prompt(kind: GuestPrompt, profile: &ProfileSummary) -> Prompt {
    // An ssh user name that was a room's code has been replaced by the default, which is no offer.
    let name = if profile.name == Name::nearest("") { "" } else { &*profile.name };
    match (kind, profile.gateway.as_ref().and_then(|gateway| gateway.browser)) {
        (_, Some(browser)) => Prompt::browser_name(browser.is_exposed),
        (GuestPrompt::Name, _) => {
            Prompt::guest_name(name, profile.resume_command().unwrap_or_default())
        }
        (GuestPrompt::ResumeCode, _) => Prompt::resume_code(SEAT_WAITS),
    }
}

/// Shows a guest the command that brings them back.
pub(crate) fn resume_dialog(profile: &ProfileSummary) -> Option<Dialog> {
    let dialog = Dialog::new("Playing as a guest", Prompt::RESUME_COMMAND);
    Some(dialog.command(profile.resume_command()?).choice("Go on", Action::Close))
}
