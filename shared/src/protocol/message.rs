//! The messages, one enum for each direction.
//!
//! postcard does not describe itself, so any change to a released message takes a new protocol
//! version.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::archive::{Answer, Query};
use super::{
    Address, AddressList, Arena, Boards, Challenge, ChallengeEnd, ChallengeId, ChatLine, Code,
    DeviceRequest, Devices, JoinRequest, Leaderboard, LinkCode, Lobby, Period, Proposal, Rating,
    Reach, Recap, Referral, Room, RoomSummary, Standings, Web,
};
use crate::game::{Level, Settings};
use crate::round::{MatchMessage, Submission};
use crate::{Seat, Text, games};

/// A message to the server.
///
/// A connection is in one place at a time: nowhere (at first), the lobby, a queue or a room. Going
/// elsewhere gives up a seat, except in a match in progress, where it is held as for any absence,
/// and in a slow room that is waiting.
/// A request that cannot be met gets [`ServerMessage::Refused`] and changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The first message, answered by `Welcome` or `Goodbye`.
    Hello(Box<Hello>),
    /// Answered at once by `Pong`.
    Ping,
    /// Go to the lobby. Answered by `Seated` and `Lobby`, which are sent again as they change.
    EnterLobby,
    /// Wait in the lobby for an opponent. Answered by `Queued`, and in time by `Room`. For the
    /// game of the server's [`Arena`], it is `JoinRoom` with the arena's code.
    Queue {
        /// The game's id.
        game: Text,
    },
    /// Open a room and sit in it as its host. Answered by `Room`.
    CreateRoom {
        /// The game's id.
        game: Text,
        /// The match settings.
        settings: Settings,
        /// Whether the lobby lists it.
        public: bool,
        /// Fills every other seat with computer players, so that the match begins at once.
        computers: Option<Level>,
    },
    /// Take a free seat, or return to one's own. Answered by `Room`, and then by a snapshot of its
    /// match if there is one.
    JoinRoom(Code),
    /// As the host of a waiting room, replace its settings.
    Configure {
        /// The match settings.
        settings: Settings,
        /// Whether the lobby lists it.
        public: bool,
    },
    /// As the host of a waiting room, put a computer player in a seat or take it out.
    SeatComputer {
        /// A seat that no player has.
        seat: Seat,
        /// The level, or `None` to empty the seat.
        level: Option<Level>,
    },
    /// Give orders in the room's match.
    Orders(Submission),
    /// Give up the room's match, and stay to see its end. In the arena, that gives up the seat and
    /// the points of the present game, and leaves the player watching.
    Resign,
    /// Ask for another match. It begins when every player has asked; if one has left, the room
    /// goes back to waiting with that seat free.
    Rematch,
    /// Enter a room as a spectator, or return to one's own seat in it. Answered as `JoinRoom` is.
    Watch(Code),
    /// Ask for a page of a game's leaderboard, from anywhere. Answered by `Leaderboard`.
    Leaderboard {
        /// The game's id.
        game: Text,
        /// Counted from 0. Any page past the last gives the last.
        page: u32,
    },
    /// Ask about finished matches, from any place. Answered by `Archive`.
    Archive(Query),
    /// Say a line to whoever is in the same place. Answered by `Chat` or `Unsaid`.
    Say(Text),
    /// From the lobby, offer a match to another player there. Both are sent `Challenge`. For a
    /// slow match the other may be anywhere, and the answer is a `Room` that keeps a seat for them.
    Challenge {
        /// Their name.
        to: Text,
        /// The game's id.
        game: Text,
        /// The match settings.
        settings: Settings,
    },
    /// Accept a challenge. Both players are sent `ChallengeEnded`, and then `Room`.
    Accept(ChallengeId),
    /// Decline a challenge, or withdraw one's own. Both players are sent `ChallengeEnded`.
    CallOff(ChallengeId),
    /// In a room of one seat: resign any match in progress, and begin another with these settings.
    Restart(Settings),
    /// Ask for a page of the points scored in a game's arena, from anywhere. Answered by
    /// `Standings`.
    Standings {
        /// The game's id.
        game: Text,
        /// Which of its two boards.
        period: Period,
        /// Counted from 0. Any page past the last gives the last.
        page: u32,
    },
    /// The reply to [`MatchMessage::Probe`]. It is never answered or refused.
    ProbeReply,
    /// Take the [overdue](crate::round::Status::claimable_by) seats out of the room's match.
    Claim,
    /// As the owner of a private server, answer a [`JoinRequest`].
    AnswerJoinRequest {
        /// Which request.
        id: u32,
        /// Whether they may have a seat in the owner's room.
        admit: bool,
    },
    /// Propose this in the room's match, or agree to it.
    Propose(Proposal),
    /// Decline it or withdraw it, or end a pause.
    Reject(Proposal),
    /// Ask for a rematch of another kind, which the others must ask for anew.
    PlayNext {
        /// The game's id.
        game: Text,
        /// The match settings.
        settings: Settings,
    },
    /// From the lobby, give up a seat in a room that is waiting, or decline its challenge.
    GiveUpSeat(Code),
    /// Answered by `Devices`.
    Devices(DeviceRequest),
}

/// A message to a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ServerMessage {
    /// The login was accepted.
    Welcome(Welcome),
    /// The answer to `Ping`.
    Pong,
    /// The public state of the lobby.
    Lobby(Lobby),
    /// The rooms in which this player has a seat.
    Seated(Vec<RoomSummary>),
    /// This player is in the queue for a game.
    Queued {
        /// The game's id.
        game: Text,
        /// The player's rating, around which the [search](super::search) widens.
        rating: Rating,
    },
    /// The room that this player is in, on entering and whenever it changes. It comes before the
    /// snapshot of a new match, and after the update that ends one.
    Room(Room),
    /// A message from the room's match.
    Match(MatchMessage),
    /// A request changed nothing, for this reason.
    Refused(Text),
    /// The last message before the server closes the connection.
    Goodbye(Goodbye),
    /// Every player has left the room that this spectator was in, so the spectator is nowhere.
    RoomClosed(Code),
    /// The answer to `Leaderboard`.
    Leaderboard(Leaderboard),
    /// The answer to `Archive`.
    Archive(Answer),
    /// New lines of chat, this player's own included.
    Chat(Vec<ChatLine>),
    /// The lobby's latest lines, for a player who enters it, in place of any that they have.
    Backlog(Vec<ChatLine>),
    /// A line reached nobody.
    Unsaid {
        /// The line, for the player to try again.
        text: Text,
        /// Why it was refused.
        reason: Text,
    },
    /// This player has made or received a challenge.
    Challenge(Challenge),
    /// That challenge is no longer open.
    ChallengeEnded {
        /// Which challenge.
        id: ChallengeId,
        /// What became of it.
        end: ChallengeEnd,
    },
    /// The answer to `Standings`.
    Standings(Standings),
    /// A line from the server's host, to everyone who is connected.
    Announcement(Text),
    /// [`Welcome::advertised`] has changed.
    Advertised(Option<AddressList>),
    /// To the owner of a private server: all who are waiting to be let in, the earliest first.
    JoinRequests(Vec<JoinRequest>),
    /// Comes just before the `Room` that answers a return, if there is anything to tell.
    Recap(Recap),
    /// The answer to `Devices`.
    Devices(Devices),
    /// The answer to [`Intent::Boards`].
    Boards(Boards),
}

/// A client's login.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    /// The player's identity on this server.
    pub secret: Secret,
    /// The name to play under.
    pub name: String,
    /// Whether the player chose the name. A chosen name is refused if it is taken; a default one
    /// gets a number, and never replaces the name that the identity already has.
    pub name_chosen: bool,
    /// The server's password, once it has asked for one.
    pub password: Option<String>,
    /// Whether a program gives the orders. Others see the identity marked so until its next login.
    pub bot: bool,
    /// Whom the connection is for, if a gateway makes it.
    pub referral: Option<Referral>,
    /// What the login is for.
    pub intent: Intent,
    /// The code in the player's invite, which a private server wants of anyone without a seat.
    pub invite: Option<Code>,
    /// The ids of the games that this client can play. It is let into no room of another.
    pub games: Vec<Text>,
    /// What kind of device this is, for the player's own list of them.
    pub device: Text,
    /// A code that makes `secret` another device of the player who was given it.
    pub link: Option<LinkCode>,
}

impl Hello {
    /// The login of a person with a default name, who can play every game.
    pub fn new(secret: Secret, name: &str) -> Self {
        Self {
            secret,
            name: name.to_owned(),
            name_chosen: false,
            password: None,
            bot: false,
            referral: None,
            intent: Intent::Enter,
            invite: None,
            games: games::ALL.iter().map(|game| game.info.id.into()).collect(),
            device: Text::default(),
            link: None,
        }
    }
}

/// What a [`Hello`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    /// To log in, as a new player if the secret is new.
    Enter,
    /// To log in as a player that the server already knows, or else not at all.
    Return,
    /// Only to hold the name. `Goodbye` follows `Welcome`, and a connection that the player
    /// already has is left alone.
    Register,
    /// Only to ask for the secret's [`Standing`], which takes a gateway's referral.
    LookUp,
    /// To enter a private server on the same network with no invite, if its owner agrees.
    AskToJoin,
    /// Only to be sent `Seated` as it changes, which needs no password or invite. It leaves any
    /// other connection of the player's alone, and may send nothing but `Ping`.
    Follow,
    /// Only to be sent `Boards`, after `Welcome` and before `Goodbye`. It makes no player.
    Boards,
}

/// What a server tells a gateway about a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// No player has it.
    Unknown,
    /// Its player has no seat in the room that the login's `invite` names.
    Known,
    /// Its player has a seat there.
    Seated {
        /// Whether anyone else in the room has the referred visitor's address.
        is_address_shared: bool,
    },
}

/// Random bytes that a client shows to one server only, which stores their hash.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// A server's answer to a login.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    /// The name that the player has here.
    pub name: Text,
    /// Lines to show: the host's message, and results that came while the player was away.
    pub notices: Vec<Text>,
    /// The addresses that the host wants invites to name.
    pub advertised: Option<AddressList>,
    /// An address of one of the server's interfaces, told only to clients on its own machine.
    pub interface: Option<Address>,
    /// The rooms in which this player has a seat, the most recently used first.
    pub seated: Vec<RoomSummary>,
    /// The server's arena, if it keeps one.
    pub arena: Option<Arena>,
    /// The room into which the owner has let a player who [asked](Intent::AskToJoin).
    pub admitted_to: Option<Code>,
    /// Where friends can play in a browser, if they can.
    pub web: Option<Web>,
}

impl Welcome {
    /// The addresses to put in an invite, given the one through which this client connected.
    pub fn invite_addresses(&self, connected: Option<&Address>) -> Option<AddressList> {
        let is_local = connected.is_some_and(|it| it.reach() == Reach::ThisMachine);
        let fallback = self.interface.as_ref().filter(|_| is_local).or(connected);
        self.advertised.clone().or_else(|| fallback.cloned().map(AddressList::from))
    }
}

/// Why a server is closing a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub struct Goodbye {
    /// What the client can do about it.
    pub kind: GoodbyeKind,
    /// The cause, as one sentence.
    pub reason: Text,
}

/// What a client can do about being disconnected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GoodbyeKind {
    /// Try again later: the server is stopping, or a limit was reached.
    Retry,
    /// Try again with another name.
    Name,
    /// Try again with the right password.
    Password,
    /// Nothing: this player has connected from somewhere else, and returning would evict them.
    Replaced,
    /// Nothing: the host has banned or removed the player, or the client broke the protocol.
    Barred,
    /// Register first: the login was to [`Intent::Return`] or to follow, and its secret is new.
    Unknown,
    /// Nothing: the login was to [`Intent::Register`] or for the boards, and that is done.
    Registered,
    /// Try again with the code of a room: the server is private.
    Invite,
    /// Nothing: this is the answer to [`Intent::LookUp`].
    LookedUp(Standing),
    /// Try again in a moment: the owner has yet to answer an [`Intent::AskToJoin`].
    Asked,
    /// Try again with another linking code, or with none.
    Link,
}
