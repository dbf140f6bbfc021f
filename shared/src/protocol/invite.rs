//! Invites: the one line that takes a friend to a room.

use std::fmt;
use std::str::FromStr;

use super::{AddressError, AddressList, Code, CodeError, Pin};
use crate::text::{Text, is_control, unquote};

/// `HOST[:PORT][,HOST[:PORT]...]/CODE[/PIN]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// The server.
    pub server: AddressList,
    /// The room.
    pub code: Code,
    /// The server's key, so that not even the first connection is taken on trust.
    pub pin: Option<Pin>,
}

/// Whatever a player may ask to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A server's lobby.
    Server(AddressList),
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

    /// Finds the invite in whatever a person or a chat program has put around it.
    fn from_str(typed: &str) -> Result<Self, InviteError> {
        let clean = String::from_iter(typed.chars().filter(|&c| !is_noise(c)));
        let whole = Self::read(&clean);
        if whole.is_ok() {
            return whole;
        }
        // "and/either" would do for an invite, so the word with the most parts is the one meant.
        let parts = |word: &str| without_scheme(word).trim_end_matches('/').split('/').count();
        let joined = join_address_lists(&clean);
        let words = joined.split(|c: char| !c.is_ascii_alphanumeric() && !"-._:,/[]%".contains(c));
        let words = words.filter(|word| parts(word) > 1).map(|it| (parts(it), Self::read(it)));
        let best = words.max_by_key(|(parts, read)| (*parts == 3, read.is_ok()));
        best.map_or(whole, |(_, read)| read)
    }
}

impl Destination {
    /// Reads text that holds nothing else, but for what the game prints on the same line.
    fn read(typed: &str) -> Result<Self, InviteError> {
        let mut text = unquote(typed);
        for lead in ["invite: ", "$ ", "ironwake ", "join "] {
            let is_there = text.get(..lead.len()).is_some_and(|it| it.eq_ignore_ascii_case(lead));
            text = if is_there { unquote(&text[lead.len()..]) } else { text };
        }
        text = text.split_once(" (").map_or(text, |(invite, _caveat)| unquote(invite));
        // Markdown's brackets and underscores, which an address may have too.
        for (open, close) in [('[', ']'), ('_', '_')] {
            let inner = text.strip_prefix(open).and_then(|it| it.strip_suffix(close));
            text = inner.filter(|it| it.contains('/')).unwrap_or(text);
        }
        let text = without_scheme(text);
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

/// Chat programs add invisible characters to let a long word wrap, and a selection on the screen
/// takes the borders with it.
fn is_noise(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' | '│')
        || (is_control(c) && !c.is_whitespace())
}

fn without_scheme(text: &str) -> &str {
    let split = text.split_once("://");
    split.filter(|(scheme, _)| scheme.chars().all(char::is_alphabetic)).map_or(text, |it| it.1)
}

/// Undoes a line break after the comma that follows an address.
fn join_address_lists(text: &str) -> String {
    let goes_on = |word: &str| word.ends_with(',') && word.contains(['.', ']']);
    let words = text.split_whitespace();
    words.flat_map(|it| [it, if goes_on(it) && !it.contains('/') { "" } else { " " }]).collect()
}

/// The command that joins an invite or a server, ready for any shell.
pub fn join_command(destination: &impl fmt::Display) -> String {
    // Brackets are a pattern to a Unix shell, and commas make an array in PowerShell.
    let text = destination.to_string();
    let quote = if text.contains(['[', ',']) { "\"" } else { "" };
    format!("ironwake join {quote}{text}{quote}")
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
            format!("http://{INVITE}"),
            format!("IRONWAKE://{INVITE}"),
            format!("https://{INVITE}?utm_source=chat"),
            format!("<http://{INVITE}|{INVITE}>"),
            format!("[{INVITE}](http://{INVITE})"),
            format!("[{INVITE}]"),
            format!("**{INVITE}**"),
            format!("_{INVITE}_"),
            format!("[20:15] Ada: come and/either sulk, 24/7\n> {INVITE}, quick! 🚢"),
            format!("see https://example.org/rules/ then {INVITE}"),
            format!("请加入「{INVITE}」。"),
            INVITE.replace("789", "7\u{ad}8\u{200b}9").replace('.', "\u{2060}."),
            "sea.example:9000 / k7q-2mx / O123-4567-\n89ab-cdef".to_owned(),
        ] {
            assert_eq!(typed.parse::<Invite>().unwrap().to_string(), INVITE, "{typed}");
        }
    }

    #[test]
    fn every_address_survives_a_line_break_and_a_shell() {
        let text = "10.0.0.2,[2001:db8::1]:9,sea.example/K7Q2MX/0123456789ABCDEF";
        let invite: Invite = text.parse().unwrap();
        assert_eq!(join_command(&invite), format!("ironwake join \"{text}\""));
        let message =
            format!("Hello Bob, run: {}", join_command(&invite).replace(',', ", │\r\n│ "));
        assert_eq!(message.parse(), Ok(invite));
    }

    #[test]
    fn the_port_and_the_pin_are_optional() {
        let invite: Invite = "[2001:db8::1]/K7Q2MX".parse().unwrap();
        assert_eq!((invite.server.first().port(), invite.pin), (7733, None));
        assert_eq!(invite.to_string(), "[2001:db8::1]/K7Q2MX");
        assert!(matches!("sea.example".parse(), Ok(Destination::Server(_))));
    }

    #[test]
    fn a_refusal_names_the_wrong_part() {
        let refusal = |typed: &str| typed.parse::<Invite>().unwrap_err().to_string();
        assert!(refusal("sea.example/K7Q").contains("not a room code"));
        assert!(refusal("sea.example/K7Q2MX/0123").contains("copy the whole invite"));
        assert!(refusal("try sea.example/K7Q2MX/0123 and/either").contains("the whole invite"));
        assert!(refusal("sea.example:x/K7Q2MX").contains("not a port"));
        assert!(refusal("https://sea.example").contains("HOST/CODE"));
        assert!(refusal("sea.example").contains("HOST/CODE"));
    }
}
