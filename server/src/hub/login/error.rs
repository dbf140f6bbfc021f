//! The reasons for which a login is refused, as the player reads them.

use ironwake_shared::Text;
use ironwake_shared::protocol::{Code, GoodbyeKind, Name, NameError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoginError {
    #[error(transparent)]
    BadName(#[from] NameError),
    #[error(
        "The name \"{0}\" belongs to someone else on this server: choose another. If it is yours, \
         give a linking code from Your devices, in the lobby on a device where you play."
    )]
    NameTaken(Name),
    #[error("The name \"{0}\" looks too much like someone else's on this server: choose another.")]
    NameAlike(Name),
    #[error("The name \"{0}\" could pass for a mark that the server gives: choose another.")]
    NameReserved(Name),
    #[error("This game is private: ask its host for an invite.")]
    NoInvite,
    #[error("There is no room {0}: check the code, or ask for a new invite if it has expired.")]
    WrongInvite(Code),
    #[error("Waiting for the host to let you in.")]
    Asked,
    #[error("The host did not let you in.")]
    NotAdmitted,
    #[error("That game has no free seat: ask its host for an invite, to watch it.")]
    NoFreeSeat,
    #[error("This server takes {0} new players an hour from one address: try again later.")]
    TooManyIdentities(u32),
    #[error("This server knows no such player.")]
    Unknown,
    #[error("That linking code is wrong, used or out of date: ask for a new one.")]
    WrongLink,
    #[error("This device would leave the matches that it has as {0}: end those first.")]
    StillSeated(Text),
    #[error("This server tells {0} programs at once of one player's matches.")]
    TooManyFollowers(usize),
    #[error("This server needs a password: ask its host for it.")]
    NoPassword,
    #[error("That is not this server's password.")]
    WrongPassword,
    #[error(
        "This server allows {0} wrong guesses a minute from one address: wait, then try again."
    )]
    TooManyGuesses(u32),
    #[error("The host has banned you from this server.")]
    Banned,
    #[error(
        "The server does not accept this gateway's credential: its host must give it the \
         server's gateway.credential."
    )]
    WrongCredential,
}

impl LoginError {
    pub(crate) fn goodbye_kind(&self) -> GoodbyeKind {
        match self {
            Self::BadName(_) | Self::NameTaken(_) | Self::NameAlike(_) | Self::NameReserved(_) => {
                GoodbyeKind::Name
            }
            Self::NoInvite | Self::WrongInvite(_) => GoodbyeKind::Invite,
            Self::TooManyIdentities(_) | Self::TooManyGuesses(_) | Self::TooManyFollowers(_) => {
                GoodbyeKind::Retry
            }
            Self::WrongLink | Self::StillSeated(_) => GoodbyeKind::Link,
            Self::Unknown => GoodbyeKind::Unknown,
            Self::NoPassword | Self::WrongPassword => GoodbyeKind::Password,
            Self::Asked => GoodbyeKind::Asked,
            Self::Banned | Self::WrongCredential | Self::NotAdmitted | Self::NoFreeSeat => {
                GoodbyeKind::Barred
            }
        }
    }

    /// The cause for the log, which must hold no code. Being asked for the password is no refusal.
    pub(super) fn cause(&self) -> Option<&'static str> {
        Some(match self {
            Self::BadName(_) | Self::NameReserved(_) => "name not allowed",
            Self::NameTaken(_) | Self::NameAlike(_) => "name taken",
            Self::NoInvite => "no invite",
            Self::WrongInvite(_) => "wrong invite",
            Self::TooManyIdentities(_) => "too many new players from this address",
            Self::Unknown => "unknown player",
            Self::NoPassword | Self::Asked | Self::StillSeated(_) => return None,
            Self::WrongLink => "wrong linking code",
            Self::TooManyFollowers(_) => "too many followers",
            Self::NotAdmitted | Self::NoFreeSeat => "not admitted",
            Self::WrongPassword => "wrong password",
            Self::TooManyGuesses(_) => "too many wrong guesses",
            Self::Banned => "banned",
            Self::WrongCredential => "wrong gateway credential",
        })
    }
}
