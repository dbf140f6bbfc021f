//! What a gateway tells the app about a remote player, who has one server and no files.

use ironwake_connection::session::{Reuse, Target};
use ironwake_shared::protocol::{Address, Code};

use crate::connect::{ConnectRequest, ServerChoice};

/// Why a page over plain HTTP from the internet gets nothing that lasts.
pub const NOT_ENCRYPTED: &str = "This page is not encrypted, so it takes no password and links no \
    device: anyone on the way could read them. Use ssh or Ironwake itself, or ask the host for HTTPS.";

/// What the app knows of the gateway through which the player came.
#[derive(Clone, Debug)]
pub struct GatewayInfo {
    /// What to call the one server.
    pub server: Address,
    /// Where the player starts.
    pub start_room: StartRoom,
    /// For a guest, who has no key: the command that brings them back as the same player.
    pub resume_command: Option<String>,
    /// What a new guest answers before connecting, so that no clock runs meanwhile.
    pub prompt: Option<GuestPrompt>,
    /// Unless they came over ssh.
    pub browser: Option<Browser>,
}

/// What matters about a visitor's browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Browser {
    /// Whether strangers could read its traffic.
    pub is_exposed: bool,
    /// Whether it is worked by touch.
    pub has_touch: bool,
}

/// What a new guest is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuestPrompt {
    /// What to call them.
    Name,
    /// A guest's seat is waiting, and may be theirs.
    ResumeCode,
}

/// Where a gateway's player starts. Failing a room, it is their match in progress or else the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartRoom {
    /// They gave no code.
    Anywhere,
    /// They gave this code.
    Invited(Code),
    /// Their name happens to spell this code.
    Guessed(Code),
}

/// Whether `word` is a guest's resume code, or a failed try at one.
pub fn is_resume_code(word: &str) -> bool {
    // Anything shorter, such as `guest-2`, is somebody's name.
    word.len() >= 18 && word.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("guest-"))
}

impl StartRoom {
    /// The room's code, if there is one.
    pub fn code(self) -> Option<Code> {
        match self {
            Self::Anywhere => None,
            Self::Invited(code) | Self::Guessed(code) => Some(code),
        }
    }
}

impl GatewayInfo {
    /// Whether strangers could read all that the player sees and types.
    pub fn is_exposed(&self) -> bool {
        self.browser.is_some_and(|browser| browser.is_exposed)
    }

    /// The gateway's server.
    pub fn server_choice(&self) -> ServerChoice {
        ServerChoice::remote(self.server.clone().into())
    }

    /// What to leave on a guest's screen.
    pub(crate) fn exit_message(&self) -> Option<String> {
        Some(format!("To come back as the same player:\n  {}", self.resume_command.as_ref()?))
    }

    pub(crate) fn request(&self, target: Target) -> ConnectRequest {
        ConnectRequest { server: self.server_choice(), target }
    }

    /// Moves a request for the player's own server onto the gateway's.
    pub(crate) fn redirect(&self, mut request: ConnectRequest) -> ConnectRequest {
        if let Target::Open(new_room) = &mut request.target
            && new_room.reuse == Reuse::Replace
        {
            // Here the match that it replaced could be one against a person.
            if new_room.settings.is_solo() {
                new_room.computers = None;
            } else {
                new_room.reuse = Reuse::Never;
            }
        }
        if matches!(request.server, ServerChoice::Remote { .. }) {
            request
        } else {
            self.request(request.target)
        }
    }
}
