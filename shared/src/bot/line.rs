//! The lines that pass between Ironwake and a bot.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Seat;
use crate::game::{Info, Settings, Values, Verdict};

/// Raised by any change that an existing bot could not ignore.
const PROTOCOL: u32 = 1;

/// A line to a bot.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message<'a, V, E> {
    /// A match begins, or is taken up part-way. It needs no answer.
    Start {
        /// The version of the bot protocol.
        protocol: u32,
        /// The game's id.
        game: &'a str,
        /// The bot's seat.
        seat: Seat,
        /// The match settings.
        settings: BTreeMap<&'a str, Choice<'a>>,
    },
    /// The bot must act.
    Round {
        /// The number to put in the answer.
        round: u32,
        /// The milliseconds within which to answer.
        time_ms: u32,
        /// All that the seat knows.
        view: V,
        /// What has happened since the last message.
        events: Vec<E>,
    },
    /// The last line was not accepted, and the bot may answer again.
    Refused {
        /// The round that is still open.
        round: u32,
        /// The cause, for a person to read.
        reason: &'a str,
    },
    /// The match is over. It needs no answer.
    End {
        /// The bot's result.
        #[serde(with = "MatchResult")]
        result: Verdict,
        /// What has happened since the last message.
        events: Vec<E>,
    },
}

/// A line that holds nothing of a game's own.
type Bare<'a> = Message<'a, (), ()>;

/// A line from a bot.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(expecting = "an object with \"round\" and \"orders\"")]
pub(super) struct Answer<O> {
    /// The round that is answered.
    pub(super) round: u32,
    /// What the seat does in it.
    pub(super) orders: O,
}

/// The value of a setting.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum Choice<'a> {
    Flag(bool),
    /// `null` for a clock that is off.
    Number(Option<u32>),
    Word(&'a str),
}

/// How a match ended for one seat.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "MatchResult"))]
#[serde(remote = "Verdict", rename_all = "lowercase")]
enum MatchResult {
    Win,
    Loss,
    Draw,
}

impl<V: Serialize, E: Serialize> Message<'_, V, E> {
    pub(super) fn line(&self) -> String {
        // JSON fails only on a map whose keys are not strings, which the tests would meet first.
        serde_json::to_string(self).expect("plain data encodes")
    }
}

/// The line that begins a match.
pub fn start(game: &Info, settings: &Settings, seat: Seat) -> String {
    let settings = game.settings.iter().map(|setting| {
        let key = setting.key;
        let choice = match setting.values {
            Values::Flag => Choice::Flag(settings.flag(key)),
            Values::OneOf(_) if settings.number(key).is_some() => {
                Choice::Number(settings.number(key))
            }
            Values::OneOf(_) | Values::Preset(_) | Values::List { .. } => {
                Choice::Word(settings.word(key))
            }
            Values::Number { .. }
            | Values::Seconds
            | Values::Capped { .. }
            | Values::Seed { .. } => Choice::Number(settings.number(key)),
        };
        (key, choice)
    });
    let settings = settings.collect();
    Bare::Start { protocol: PROTOCOL, game: game.id, seat, settings }.line()
}

/// The line that turns down an answer.
pub fn refused(round: u32, reason: &str) -> String {
    Bare::Refused { round, reason }.line()
}
