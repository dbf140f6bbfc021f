//! A real client that plays, and writes down all that passes over its link.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use ironwake_connection::link::{ConnectOptions, Link, LinkEvent, Route};
use ironwake_connection::session::{MatchState, Session, SessionEvent, Target, ViewReplica};
use ironwake_shared::game::{Computer, Game, Level};
use ironwake_shared::protocol::{ClientMessage, SILENCE_LIMIT, Secret, ServerMessage};
use ironwake_shared::round::{Activity, MatchMessage, Submission};
use ironwake_shared::{Dice, Payload, Seed};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::Stage;
use crate::PATIENCE;

/// One client's account of one match, in order.
pub(super) type Transcript = Vec<Entry>;

#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// A new connection, on which nothing sent earlier will be answered.
    Connected,
    Sent(Submission),
    Heard(MatchMessage),
    /// The client's view, once it had taken in a snapshot or an update.
    Saw(Payload),
}

/// Whether a refusal is the rate limiter's, which the backlog of an outage can rightly meet.
pub(super) fn is_rate_limit(reason: &str) -> bool {
    reason.ends_with("slow down.")
}

pub(super) struct Witness<G: Game> {
    options: ConnectOptions,
    link: Link,
    session: Session,
    picture: Option<ViewReplica<G>>,
    adviser: Box<dyn Computer<G>>,
    dice: Dice,
    progress: watch::Sender<usize>,
    transcript: Transcript,
}

impl<G: Game> Witness<G> {
    pub(super) fn new(stage: &Stage, name: &str, target: Target, seed: Seed) -> Result<Self> {
        let mut dice = Dice::new(seed);
        let route = Route::Tcp(stage.proxy.clone());
        let options = ConnectOptions::new(route, move |_| Ok(Secret(seed.0)), name.parse()?);
        Ok(Self {
            link: Link::open(options.clone()),
            options,
            session: Session::new(target),
            picture: None,
            adviser: G::computer(Level::Easy, Dice::new(dice.seed())),
            dice,
            progress: stage.progress.clone(),
            transcript: Vec::new(),
        })
    }

    pub(super) async fn play_out(mut self) -> Result<Self> {
        while self.session.battle().is_none_or(|battle| battle.outcome.is_none()) {
            self.take_turn()?;
            self.follow().await?;
        }
        Ok(self)
    }

    pub(super) async fn leave(mut self) -> Result<Transcript> {
        while self.session.lobby().is_none() {
            // Asked again if it takes long, since the rate limiter may have refused it.
            self.session.go(Target::Lobby);
            let server_info = self.until(|session| session.lobby().map(drop));
            timeout(SILENCE_LIMIT, server_info).await.unwrap_or(Ok(()))?;
        }
        Ok(self.transcript)
    }

    pub(super) async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> Result<T> {
        loop {
            match find(&self.session) {
                Some(found) => return Ok(found),
                None => self.follow().await?,
            }
        }
    }

    /// Gives orders if they are due, connected or not. Some are drafts, which the next replace.
    fn take_turn(&mut self) -> Result<()> {
        let is_due = |battle: &MatchState| battle.activity() == Activity::Planning;
        let Some(picture) = &self.picture else { return Ok(()) };
        if self.session.battle().is_some_and(is_due) {
            let orders = Payload::encode(&self.adviser.orders(&picture.view));
            let ready = self.dice.below(5) > 0;
            ensure!(self.session.submit(Some(orders), ready), "due orders are not taken");
        }
        Ok(())
    }

    /// Sends what is waiting, and takes in one event.
    async fn follow(&mut self) -> Result<()> {
        while let Some(message) = self.session.poll_send() {
            if let ClientMessage::Orders(submission) = &message {
                self.transcript.push(Entry::Sent(submission.clone()));
            }
            self.link.send(message);
        }
        let event = timeout(PATIENCE, self.link.next()).await;
        let event = event.with_context(|| format!("nothing happens: {:#?}", self.session))?;
        let is_news = matches!(event, LinkEvent::Message(ServerMessage::Match(_)));
        match &event {
            LinkEvent::Up(_) => self.transcript.push(Entry::Connected),
            LinkEvent::Message(ServerMessage::Match(news)) => {
                self.transcript.push(Entry::Heard(news.clone()));
            }
            // A link leaves it to the player to repeat a first attempt.
            LinkEvent::Closed(_) if self.session.welcome().is_none() => {
                sleep(Duration::from_millis(250)).await;
                self.link = Link::open(self.options.clone());
            }
            LinkEvent::Closed(cause) => bail!("{} gave up: {cause}", self.options.name),
            _ => {}
        }
        let picture = match self.session.handle(event, Instant::now()) {
            Some(SessionEvent::Snapshot { snapshot, .. }) => {
                self.picture.insert(ViewReplica::open(&snapshot.encoded)?.0)
            }
            Some(SessionEvent::Step { change, .. }) => {
                self.progress.send_modify(|heard| *heard += 1);
                let picture = self.picture.as_mut().context("an update before any snapshot")?;
                picture.advance(&change)?;
                picture
            }
            // The audit judges refused orders.
            Some(SessionEvent::Refused(reason)) if is_news || is_rate_limit(&reason) => {
                return Ok(());
            }
            Some(SessionEvent::Refused(reason) | SessionEvent::Stranded(reason)) => {
                bail!("{} was refused: {reason}", self.options.name)
            }
            _ => return Ok(()),
        };
        self.transcript.push(Entry::Saw(Payload::encode(&picture.view)));
        Ok(())
    }
}
