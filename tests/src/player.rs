//! A scripted player on the real [`Client`].

use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use ironwake_connection::Client;
use ironwake_connection::link::{ConnectOptions, Link, Route};
use ironwake_connection::session::{
    LinkState, MatchState, NewRoom, Reuse, Session, SessionEvent, Target, ViewReplica,
};
use ironwake_shared::game::{Computer, Game, Level, Outcome, Settings};
use ironwake_shared::protocol::{Address, ClientMessage, Code, Secret};
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Payload, Text, games};

use crate::PATIENCE;

/// A client of a match of `G`, whose orders a computer player suggests.
pub struct Player<G: Game> {
    /// The connection and its session.
    pub client: Client,
    /// Every reason for which the server has refused something.
    pub refusals: Vec<Text>,
    replica: Option<ViewReplica<G>>,
    computer: Box<dyn Computer<G>>,
}

impl<G: Game> Player<G> {
    /// Connects and goes to `target`. The same name is the same identity.
    pub fn new(server: &str, name: &str, target: Target) -> Result<Self> {
        Self::with_password(server, name, None, target)
    }

    /// The same, with a password for a server that asks.
    pub fn with_password(
        server: &str,
        name: &str,
        password: Option<&str>,
        target: Target,
    ) -> Result<Self> {
        let secret = secret_of(name);
        let route = Route::Tcp(server.parse::<Address>()?.into());
        let mut options = ConnectOptions::new(route, move |_| Ok(Secret(secret)), name.parse()?);
        options.password = password.map(str::to_owned);
        Ok(Self {
            client: Client::new(Link::open(options), target),
            refusals: Vec::new(),
            replica: None,
            computer: G::computer(Level::Normal, Dice::new(ironwake_shared::Seed(secret))),
        })
    }

    /// Opens a private room, and returns with its code.
    pub async fn host(server: &str, name: &str, choices: &[(&str, &str)]) -> Result<(Self, Code)> {
        let settings = Settings::chosen(&games::find(G::INFO.id)?.info, choices.iter().copied())?;
        let (game, reuse) = (G::INFO.id.into(), Reuse::Never);
        let new_room = NewRoom { game, settings, public: false, computers: None, reuse };
        let mut player = Self::new(server, name, Target::Open(new_room))?;
        let code = player.until(|session| session.room().map(|room| room.code)).await?;
        Ok((player, code))
    }

    /// Ada and Grace at the start of a match.
    pub async fn duel(server: &str, choices: &[(&str, &str)]) -> Result<(Self, Self)> {
        let (mut ada, code) = Self::host(server, "ada", choices).await?;
        let mut grace = Self::new(server, "grace", Target::Room(code))?;
        grace.until_match(|_| true).await?;
        ada.until_match(|_| true).await?;
        Ok((ada, grace))
    }

    /// The view, as built from the latest snapshot and the deltas since.
    pub fn view(&self) -> Result<&G::View> {
        Ok(&self.replica.as_ref().context("no match has begun")?.view)
    }

    /// Asks something of the room.
    pub fn request(&mut self, message: ClientMessage) -> Result<()> {
        ensure!(self.client.session.request(message), "not in a room");
        self.client.flush();
        Ok(())
    }

    /// Gives `orders`, ready for the round to go ahead.
    pub fn give(&mut self, orders: &G::Orders) -> Result<()> {
        let orders = Some(Payload::encode(orders));
        ensure!(self.client.session.submit(orders, true), "no orders are due");
        self.client.flush();
        Ok(())
    }

    /// Gives the computer's orders, if the round waits for this player.
    pub fn take_turn(&mut self) -> Result<()> {
        let activity = self.client.session.match_state().map(MatchState::activity);
        if activity == Some(Activity::Planning)
            && let Some(replica) = &self.replica
        {
            let orders = self.computer.orders(&replica.view);
            self.give(&orders)?;
        }
        Ok(())
    }

    /// Plays the match to its end, with no order refused.
    pub async fn play_out(&mut self) -> Result<Outcome> {
        let refused_before = self.refusals.len();
        loop {
            let state = self.client.session.match_state();
            if let Some(outcome) = state.and_then(|state| state.outcome.clone()) {
                return Ok(outcome);
            }
            self.take_turn()?;
            self.next().await?;
            ensure!(self.refusals.len() == refused_before, "refused: {:?}", self.refusals.last());
        }
    }

    /// Follows events until `find` finds what it is looking for.
    pub async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> Result<T> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            match find(&self.client.session) {
                Some(found) => return Ok(found),
                None => self.next().await?,
            };
        }
        bail!("waited in vain: {:#?}", self.client.session)
    }

    /// Follows events until there is a match of which `holds` is true.
    pub async fn until_match(&mut self, holds: impl Fn(&MatchState) -> bool) -> Result<()> {
        self.until(|session| session.match_state().is_some_and(&holds).then_some(())).await
    }

    /// Waits for the next event.
    pub async fn next(&mut self) -> Result<SessionEvent> {
        if let LinkState::Closed(cause) = self.client.session.link_state() {
            bail!("{cause}");
        }
        let event = tokio::time::timeout(PATIENCE, self.client.next()).await;
        let event =
            event.with_context(|| format!("nothing happens: {:#?}", self.client.session))?;
        match &event {
            SessionEvent::Snapshot { snapshot, .. } => {
                self.replica = Some(ViewReplica::open(&snapshot.encoded)?.0);
            }
            SessionEvent::Step { change, .. } => {
                self.replica.as_mut().context("a step before any snapshot")?.advance(change)?;
            }
            SessionEvent::Refused(reason) | SessionEvent::Unreachable(reason) => {
                self.refusals.push(reason.clone());
            }
            _ => {}
        }
        Ok(event)
    }
}

pub(crate) fn secret_of(name: &str) -> [u8; 32] {
    let mut secret = [0; 32];
    secret.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
    secret
}
