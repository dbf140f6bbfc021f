//! Invites: the one line that takes a friend to a room.

use std::fmt;
use std::str::FromStr;

use super::{Address, AddressError, Code, CodeError, Pin};
use crate::text::{Text, unquote};

/// `HOST[:PORT]/CODE[/PIN]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// The server.
    pub server: Address,
    /// The room.
    pub code: Code,
    /// The server's key, so that not even the first connection is taken on trust.
    pub pin: Option<Pin>,
}

/// Whatever a player may ask to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A server's lobby.
    Server(Address),
    /// A room.
    Room(Invite),
}

/// Text that is not an invite.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InviteError {
    /// The part before the first slash is wrong.
    #[error(transparent)]
    Address(#[from] AddressError),
    /// The code or the pin is wrong.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// It has too few or too many parts.
    #[error("\"{0}\" is not an invite, which reads HOST/CODE or HOST/CODE/PIN.")]
    Shape(Text),
}

impl FromStr for Destination {
    type Err = InviteError;

    /// Also takes the lines in which the game prints an invite, since people copy whole lines.
    fn from_str(typed: &str) -> Result<Self, InviteError> {
        let lowered = typed.to_lowercase();
        let mut text = unquote(&lowered);
        for lead in ["invite: ", "$ ", "ironwake ", "join ", "ironwake://"] {
            text = text.strip_prefix(lead).map_or(text, unquote);
        }
        if let Some((invite, _caveat)) = text.split_once(" (") {
            text = unquote(invite);
        }
        let parts: Vec<_> = text.trim_end_matches('/').split('/').collect();
        let (server, code, pin) = match parts[..] {
            [server] => return Ok(Self::Server(server.parse()?)),
            [server, code] => (server, code, None),
            [server, code, pin] if !code.is_empty() => (server, code, Some(pin)),
            _ => return Err(InviteError::Shape(Text::excerpt(typed))),
        };
        Ok(Self::Room(Invite {
            server: server.parse()?,
            code: code.parse()?,
            pin: pin.map(str::parse).transpose()?,
        }))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(typed: &str) -> Result<Self, InviteError> {
        match typed.parse()? {
            Destination::Room(invite) => Ok(invite),
            Destination::Server(_) => Err(InviteError::Shape(Text::excerpt(typed))),
        }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.code)?;
        self.pin.iter().try_for_each(|pin| write!(f, "/{pin}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INVITE: &str = "sea.example:9000/K7Q2MX/0123456789ABCDEF";

    #[test]
    fn an_invite_is_read_as_people_pass_it_on() {
        for typed in [
            INVITE.to_owned(),
            INVITE.to_lowercase(),
            INVITE.to_uppercase(),
            format!("  \"{INVITE}\".\r\n"),
            format!("“{INVITE}”"),
            format!("<{INVITE}/>"),
            format!("Invite: {INVITE} (same network only)"),
            format!("`ironwake join '{INVITE}'`"),
            "sea.example:9000 / k7q-2mx / O123-4567-\n89ab-cdef".to_owned(),
        ] {
            assert_eq!(typed.parse::<Invite>().unwrap().to_string(), INVITE, "{typed}");
        }
    }

    #[test]
    fn the_port_and_the_pin_are_optional() {
        let invite: Invite = "[2001:db8::1]/K7Q2MX".parse().unwrap();
        assert_eq!((invite.server.port(), invite.pin), (7733, None));
        assert_eq!(invite.to_string(), "[2001:db8::1]/K7Q2MX");
        assert!(matches!("sea.example".parse(), Ok(Destination::Server(_))));
    }

    #[test]
    fn a_refusal_names_the_wrong_part() {
        let refusal = |typed: &str| typed.parse::<Invite>().unwrap_err().to_string();
        assert!(refusal("sea.example/K7Q").contains("not a room code"));
        assert!(refusal("sea.example/K7Q2MX/0123").contains("copy the whole invite"));
        assert!(refusal("sea.example:x/K7Q2MX").contains("not a port"));
        assert!(refusal("https://sea.example").contains("HOST/CODE"));
        assert!(refusal("sea.example").contains("HOST/CODE"));
    }
}
