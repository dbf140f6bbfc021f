//! The bot protocol: a match as lines of JSON, for programs in any language.
//!
//! All of this JSON is frozen at release. Fields and kinds of event may be added, and nothing else.

mod interpreter;
mod line;
#[cfg(test)]
pub(crate) mod schema;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::interpreter::new_interpreter;
pub use self::interpreter::{Interpreter, ParsedAnswer};
pub use self::line::{refused, start};
use crate::game::Game;

/// How a game reads and writes in JSON.
///
/// Views and orders are shaped for deltas and for the rules, and may change with them. These are
/// shaped for a bot's author, and may not. Events serve both as they are.
pub trait BotJson: Game {
    /// The `view` in a `round` line.
    type JsonView: Serialize;
    /// The `orders` in an answer.
    type JsonOrders: DeserializeOwned + Into<Self::Orders>;

    /// What a bot is shown of `view`.
    fn show(view: &Self::View) -> Self::JsonView;
}
