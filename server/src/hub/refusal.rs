//! The reasons for which a request changes nothing, as the player reads them.

use ironwake_shared::Text;
use ironwake_shared::game::SettingError;
use ironwake_shared::games::UnknownGame;
use ironwake_shared::protocol::{ClientMessage, Code, ServerMessage};
use ironwake_shared::round::MatchMessage;

/// What comes of a request.
pub(crate) type Result<T = (), E = Refusal> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("There is no room {0}: check the code, or ask for a new invite if it has expired.")]
    NoSuchRoom(Code),
    #[error("Room {0} is full, but you can watch it: run ironwake watch with its invite.")]
    RoomFull(Code),
    #[error("Room {0} is full, but you can watch it: choose Watch by code in the lobby.")]
    RoomFullForVisitor(Code),
    #[error("The arena is full, with {0} players: watch it, or try again when one has left.")]
    ArenaFull(usize),
    #[error("That room has no place for another spectator: this server allows {0} in each.")]
    TooManySpectators(u16),
    #[error("That is {0}, which this client cannot play: leave out --plain, or update Ironwake.")]
    Unplayable(&'static str),
    #[error("{0} is using a client that cannot play {1}.")]
    OpponentCannotPlay(Text, &'static str),
    #[error("You are only watching this room.")]
    OnlyWatching,
    #[error("You are not in a room.")]
    NotInRoom,
    #[error("Only the room's host can change it.")]
    NotHost,
    #[error("They are no longer asking to join.")]
    NoJoinRequest,
    #[error("The room cannot be changed once its match has begun.")]
    AlreadyBegun,
    #[error("That seat is not free.")]
    SeatTaken,
    #[error("There are {0} players here already, so the room needs at least that many seats.")]
    TooFewSeats(usize),
    #[error("No match is being played in this room.")]
    NoMatch,
    #[error("There is nothing to claim: no opponent has been away for the last 5 minutes.")]
    NothingToClaim,
    #[error("There can be no rematch until the match is over.")]
    NotFinished,
    #[error("Only a solo game can be restarted.")]
    NotSolo,
    #[error("You have already said hello.")]
    SecondHello,
    #[error("You already have {0} open rooms and matches, the limit: finish or resign one first.")]
    TooManyRooms(usize),
    #[error("You already have {0} slow matches, the limit: finish or resign one first.")]
    TooManySlowRooms(usize),
    #[error("A computer player agrees to no draw.")]
    ComputerPlaysOn,
    #[error("This match has no clock to stop.")]
    NoClock,
    #[error("There is nobody to agree that with here.")]
    NobodyToAsk,
    #[error("There have been many offers here just now: wait a moment.")]
    TooManyProposals,
    #[error("{0} is a bot, and plays only this game.")]
    BotCannotSwitch(Text),
    #[error("A challenge cannot be changed while it waits for its answer.")]
    ChallengeIsOpen,
    #[error("Only a seat in a room that is waiting can be given up, from the lobby.")]
    CannotGiveUp,
    #[error("That is not one of your other devices.")]
    NoSuchDevice,
    #[error("This server knows nobody called \"{0}\".")]
    UnknownPlayer(Text),
    #[error("{0} has yet to answer your last challenge.")]
    StillUnanswered(Text),
    #[error("This server allows {0} wrong codes a minute from one address: wait, then try again.")]
    TooManyWrongCodes(u32),
    #[error("This server takes {0} messages a second from one player: slow down.")]
    TooFast(u32),
    #[error("Nobody can hear you outside the lobby and its rooms.")]
    NobodyHears,
    #[error("The host has turned chat off on this server.")]
    ChatIsOff,
    #[error("There is nothing in that line.")]
    NothingSaid,
    #[error("This server takes {0} characters in a line: shorten it.")]
    LineTooLong(usize),
    #[error("This server takes {0} lines in {1} seconds: wait a moment.")]
    TooManyLines(u32, u64),
    #[error("Too much is being said in the lobby at once: wait a moment.")]
    LobbyTooLoud,
    #[error("Challenges are made in the lobby.")]
    NotInLobby,
    #[error(
        "Nobody called \"{0}\" is in the lobby. With a clock of an hour or more, a challenge waits."
    )]
    NobodyCalled(Text),
    #[error("You cannot challenge yourself.")]
    OwnChallenge,
    #[error("{0} is a bot, and takes no challenges: look for it in a quick match.")]
    BotChallenged(Text),
    #[error("You have a challenge open already: withdraw it first.")]
    AlreadyChallenging,
    #[error("{0} has just declined: wait a minute before asking again.")]
    JustDeclined(Text),
    #[error("{0} has {1} challenges to answer already, the limit: try again later.")]
    MuchChallenged(Text, usize),
    #[error("This server takes {0} challenges a minute from one player: wait, then try again.")]
    TooManyChallenges(u32),
    #[error("That challenge is no longer open.")]
    NoSuchChallenge,
}

/// What a refusal must say of the request that it answers.
pub(crate) enum Subject {
    Orders { round: u32 },
    Line(Text),
    Other,
}

impl Subject {
    pub(crate) fn of(message: &ClientMessage) -> Self {
        match message {
            ClientMessage::Orders(submission) => Self::Orders { round: submission.round },
            ClientMessage::Say(text) => Self::Line(text.clone()),
            _ => Self::Other,
        }
    }

    pub(crate) fn refused(self, refusal: &Refusal) -> ServerMessage {
        let reason = refusal.to_string().into();
        match self {
            Self::Orders { round } => ServerMessage::Match(MatchMessage::Refused { round, reason }),
            Self::Line(text) => ServerMessage::Unsaid { text, reason },
            Self::Other => ServerMessage::Refused(reason),
        }
    }
}
