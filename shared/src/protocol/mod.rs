//! What clients and servers say to each other, and how players name a server or a room.
//!
//! A connection is a [`Preamble`] each way, then TLS, then [`frame`]s.

mod address;
mod address_list;
pub mod archive;
mod arena;
mod code;
mod device;
pub mod frame;
#[cfg(test)]
mod golden;
mod invite;
mod listen;
mod lobby;
mod message;
mod name;
mod preamble;
mod proposal;
mod rating;
mod referral;
mod social;
mod web;

use std::time::Duration;

pub use self::address::{Address, AddressError, DEFAULT_PORT, Reach};
pub use self::address_list::AddressList;
pub use self::arena::{Arena, Boards, Period, Scorer, Standings};
pub use self::code::{Code, CodeError, Fingerprint, LinkCode, Pin};
pub use self::device::{Device, DeviceId, DeviceRequest, Devices};
pub use self::invite::{Destination, Invite, InviteError, join_command};
pub use self::listen::{Listen, ParseListenError};
pub use self::lobby::{
    BOT_MARK, GameCount, LiveMatch, Lobby, Occupant, OwnSeat, Phase, Room, RoomSummary, Turn,
};
pub use self::message::{
    ClientMessage, Goodbye, GoodbyeKind, Hello, Intent, Secret, ServerMessage, Standing, Welcome,
};
pub use self::name::{Name, NameError};
pub use self::preamble::{Preamble, PreambleError};
pub use self::proposal::{NextMatch, Proposal, Proposals};
pub use self::rating::{Leaderboard, Ranked, Rating, RatingChange, search};
pub use self::referral::{Credential, CredentialError, PeerAddress, Referral};
pub use self::social::{
    Audience, Challenge, ChallengeEnd, ChallengeId, ChatLine, Doing, JoinRequest, Person, Recap,
    Score,
};
pub use self::web::Web;

/// How long the preamble, TLS and the login may take in all.
pub const HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);
/// A client pings once it has sent nothing, or heard nothing, for this long.
pub const HEARTBEAT: Duration = Duration::from_secs(4);
/// A peer that has been silent for this long counts as gone.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(15);
