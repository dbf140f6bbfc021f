//! A real client that plays, and records all that passes over its link.

use anyhow::{Context, Result, bail, ensure};
use ironwake_connection::link::{ConnectOptions, Link, LinkEvent, RetryPolicy, Route};
use ironwake_connection::session::{
    LinkState, MatchState, Session, SessionEvent, Target, ViewReplica,
};
use ironwake_connection::{Client, Transport};
use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::protocol::{ClientMessage, SILENCE_LIMIT, Secret, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Submission};
use ironwake_shared::{Dice, Payload, Seed};
use tokio::sync::watch;
use tokio::time::timeout;

use super::environment::Environment;
use crate::PATIENCE;

/// One client's record of one match, in order.
pub(super) type Transcript = Vec<Entry>;

#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// A new connection, on which nothing sent earlier will be answered.
    Connected,
    Sent(Submission),
    Received(MatchMessage),
    /// The client's view, after a snapshot or an update.
    Saw(Payload),
}

/// Whether a refusal is the rate limiter's, which the backlog of an outage can rightly meet.
pub(super) fn is_rate_limit(reason: &str) -> bool {
    reason.ends_with("slow down.")
}

struct RecordingLink {
    link: Link,
    transcript: Transcript,
    /// Whether the latest event was a message from the match.
    was_match_message: bool,
}

impl Transport for RecordingLink {
    async fn next(&mut self) -> LinkEvent {
        let event = self.link.next().await;
        self.was_match_message = false;
        match &event {
            LinkEvent::Up(_) => self.transcript.push(Entry::Connected),
            LinkEvent::Message(ServerMessage::Match(message)) => {
                self.was_match_message = true;
                self.transcript.push(Entry::Received(message.clone()));
            }
            _ => {}
        }
        event
    }

    fn send(&mut self, message: ClientMessage) {
        if let ClientMessage::Orders(submission) = &message {
            self.transcript.push(Entry::Sent(submission.clone()));
        }
        self.link.send(message);
    }
}

pub(super) struct RecordingClient<G: Game> {
    name: String,
    client: Client<RecordingLink>,
    replica: Option<ViewReplica<G>>,
    computer: Box<dyn Computer<G>>,
    dice: Dice,
    progress: watch::Sender<usize>,
}

impl<G: Game> RecordingClient<G> {
    pub(super) fn new(
        environment: &Environment,
        name: &str,
        target: Target,
        seed: Seed,
    ) -> Result<Self> {
        let mut dice = Dice::new(seed);
        let route = Route::Tcp(environment.proxy.clone().into());
        let mut options = ConnectOptions::new(route, move |_| Ok(Secret(seed.0)), name.parse()?);
        options.retry.at_first = RetryPolicy::UNATTENDED;
        let link = Link::open(options);
        let link = RecordingLink { link, transcript: Vec::new(), was_match_message: false };
        Ok(Self {
            name: name.to_owned(),
            client: Client::new(link, target),
            replica: None,
            computer: G::computer(Level::Easy, Dice::new(dice.seed())),
            dice,
            progress: environment.progress.clone(),
        })
    }

    pub(super) async fn play_out(mut self) -> Result<Self> {
        while self.client.session.match_state().is_none_or(|state| state.outcome.is_none()) {
            self.take_turn()?;
            self.handle_next().await?;
        }
        Ok(self)
    }

    pub(super) async fn leave(mut self) -> Result<Transcript> {
        while self.client.session.lobby().is_none() {
            // Asked again if it takes long, since the rate limiter may have refused it.
            self.client.session.set_target(Target::Lobby);
            let arrival = self.until(|session| session.lobby().map(drop));
            timeout(SILENCE_LIMIT, arrival).await.unwrap_or(Ok(()))?;
        }
        Ok(self.client.transport.transcript)
    }

    pub(super) async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> Result<T> {
        loop {
            match find(&self.client.session) {
                Some(found) => return Ok(found),
                None => self.handle_next().await?,
            }
        }
    }

    /// Gives orders if they are due, connected or not. Some are drafts, which the next replace.
    fn take_turn(&mut self) -> Result<()> {
        let is_due = |state: &MatchState| state.activity() == Activity::Planning;
        let Some(replica) = &self.replica else { return Ok(()) };
        if self.client.session.match_state().is_some_and(is_due) {
            let orders = Payload::encode(&self.computer.orders(&replica.view));
            let ready = self.dice.below(5) > 0;
            ensure!(self.client.session.submit(Some(orders), ready), "due orders are not taken");
        }
        Ok(())
    }

    /// Handles one event.
    async fn handle_next(&mut self) -> Result<()> {
        let event = timeout(PATIENCE, self.client.next()).await;
        let event =
            event.with_context(|| format!("nothing happens: {:#?}", self.client.session))?;
        if let LinkState::Closed(cause) = self.client.session.link_state() {
            bail!("{} gave up: {cause}", self.name);
        }
        let is_from_match = self.client.transport.was_match_message;
        let replica = match event {
            SessionEvent::Snapshot { snapshot, .. } => {
                self.replica.insert(ViewReplica::open(&snapshot.encoded)?.0)
            }
            SessionEvent::Step { change, .. } => {
                self.progress.send_modify(|heard| *heard += 1);
                let replica = self.replica.as_mut().context("an update before any snapshot")?;
                replica.advance(&change)?;
                replica
            }
            // The audit judges refused orders.
            SessionEvent::Refused(reason) if is_from_match || is_rate_limit(&reason) => {
                return Ok(());
            }
            SessionEvent::Refused(reason) | SessionEvent::Unreachable(reason) => {
                bail!("{} was refused: {reason}", self.name)
            }
            _ => return Ok(()),
        };
        self.client.transport.transcript.push(Entry::Saw(Payload::encode(&replica.view)));
        Ok(())
    }
}
