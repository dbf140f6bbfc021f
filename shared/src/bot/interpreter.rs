//! One seat's match, translated between payloads and JSON.

use std::time::Duration;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::error::Category;

use super::BotJson;
use super::line::{Answer, Message};
use crate::game::{Change, EncodedView, Illegal, Replica, Verdict};
use crate::{DecodeError, Payload, Text};

/// How many events are kept for a seat that is not being asked. Older ones are dropped.
const MAX_EVENTS: usize = 4096;

/// Follows one seat's view of any game, and translates to and from JSON.
pub trait Interpreter: Send {
    /// Replaces the view, as after reconnecting.
    fn set_view(&mut self, view: &Payload) -> Result<(), DecodeError>;

    /// Keeps `events` for the next line.
    fn add_events(&mut self, events: &Payload) -> Result<(), DecodeError>;

    /// Catches up by one step.
    fn advance(&mut self, change: &Change) -> Result<(), DecodeError>;

    /// The view, as a computer player takes it.
    fn view(&self) -> Payload;

    /// The line that asks for orders, with the events that have not been sent.
    fn round_line(&mut self, round: u32, time: Duration) -> String;

    /// The line that ends the match, with the events that have not been sent.
    fn end_line(&mut self, verdict: Verdict) -> String;

    /// Reads a bot's `line` while `round` is open.
    fn parse_answer(&self, round: u32, line: &str) -> Result<ParsedAnswer, Illegal>;
}

/// A well-formed answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParsedAnswer {
    /// Legal orders for the open round.
    Orders(Payload),
    /// An answer to this other round, whose orders were not looked at.
    OtherRound(u32),
}

pub(crate) fn new_interpreter<G: BotJson>(
    encoded: &EncodedView,
) -> Result<Box<dyn Interpreter>, DecodeError> {
    Ok(Box::new(Typed::<G> { view: encoded.view.decode()?, events: encoded.events.decode()? }))
}

struct Typed<G: BotJson> {
    view: G::View,
    events: Vec<G::Event>,
}

impl<G: BotJson> Interpreter for Typed<G> {
    fn set_view(&mut self, view: &Payload) -> Result<(), DecodeError> {
        self.view = view.decode()?;
        Ok(())
    }

    fn add_events(&mut self, events: &Payload) -> Result<(), DecodeError> {
        self.events.append(&mut events.decode()?);
        self.events.drain(..self.events.len().saturating_sub(MAX_EVENTS));
        Ok(())
    }

    fn advance(&mut self, change: &Change) -> Result<(), DecodeError> {
        self.view.apply(change.delta.decode()?)?;
        self.add_events(&change.events)
    }

    fn view(&self) -> Payload {
        Payload::encode(&self.view)
    }

    fn round_line(&mut self, round: u32, time: Duration) -> String {
        let time_ms = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let events = std::mem::take(&mut self.events);
        Message::Round { round, time_ms, view: G::show(&self.view), events }.line()
    }

    fn end_line(&mut self, verdict: Verdict) -> String {
        let events = std::mem::take(&mut self.events);
        let end: Message<(), _> = Message::End { result: verdict, events };
        end.line()
    }

    fn parse_answer(&self, round: u32, line: &str) -> Result<ParsedAnswer, Illegal> {
        let answered = parse::<IgnoredAny>(line)?.round;
        if answered != round {
            return Ok(ParsedAnswer::OtherRound(answered));
        }
        let orders = parse::<G::JsonOrders>(line)?.orders.into();
        G::check(&self.view, &orders)?;
        Ok(ParsedAnswer::Orders(Payload::encode(&orders)))
    }
}

fn parse<O: DeserializeOwned>(line: &str) -> Result<Answer<O>, Illegal> {
    serde_json::from_str(line).map_err(|error| {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        let (cause, column) = (Text::new(cause.trim_end_matches('.')), error.column());
        Illegal(match error.classify() {
            Category::Data => format!("That is not an answer: {cause} (column {column})."),
            _ if line.trim_start().starts_with('{') => {
                format!("That is not one line of valid JSON: {cause} (column {column}).")
            }
            _ => "That is not a JSON object. Print anything else to standard error.".to_owned(),
        })
    })
}
