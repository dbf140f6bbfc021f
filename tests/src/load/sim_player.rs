//! One simulated player, on the real [`Client`], with the easy computer's orders.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ironwake_connection::Client;
use ironwake_connection::session::{MatchState, Session, SessionEvent, Target};
use ironwake_shared::bot::Interpreter;
use ironwake_shared::game::Level;
use ironwake_shared::round::Activity;
use ironwake_shared::{AnyComputer, AnyGame, Dice, Payload, Seed};

use super::flags::Flags;
use super::lean_link::{Dialer, LeanLink};
use super::progress::{Phase, Progress};
use crate::metered::Traffic;
use crate::player::secret_of;

pub(super) struct SimPlayer {
    pub(super) client: Client<LeanLink>,
    game: &'static AnyGame,
    dice: Dice,
    /// The view of the present match, and the computer that gives its orders.
    playing: Option<(Box<dyn Interpreter>, Box<dyn AnyComputer>)>,
    /// Whether it has reconnected, and had no snapshot since.
    is_returning: bool,
    progress: Arc<Progress>,
}

/// What all players in a run have in common.
pub(super) struct RunContext {
    pub(super) server: SocketAddr,
    pub(super) flags: Flags,
    pub(super) progress: Arc<Progress>,
}

impl SimPlayer {
    /// Connects and goes to `target`, with its bytes counted in `traffic`.
    pub(super) fn new(
        context: &RunContext,
        name: String,
        target: Target,
        traffic: &Arc<Traffic>,
    ) -> Self {
        let (server, traffic) = (context.server, Arc::clone(traffic));
        Self {
            game: context.flags.game,
            dice: Dice::new(Seed(secret_of(&name))),
            client: Client::new(LeanLink::open(Dialer { server, name, traffic }), target),
            playing: None,
            is_returning: false,
            progress: Arc::clone(&context.progress),
        }
    }

    /// Goes to `target`, on a new connection if `reconnect`.
    pub(super) fn go(&mut self, target: Target, reconnect: bool) {
        if reconnect {
            self.client.transport.reconnect();
            self.client.session = Session::new(target);
        } else {
            self.client.session.set_target(target);
            self.client.flush();
        }
    }

    pub(super) fn match_state(&self) -> Result<&MatchState> {
        self.client.session.match_state().context("A match has vanished")
    }

    /// The orders that the round waits for from this player, if any.
    pub(super) fn decide(&mut self) -> Result<Option<Payload>> {
        let is_due = self.match_state()?.activity() == Activity::Planning;
        let playing = self.playing.as_mut().filter(|_| is_due);
        Ok(playing.map(|(view, computer)| computer.orders(&view.view())).transpose()?)
    }

    pub(super) fn give(&mut self, orders: Payload) {
        self.client.session.submit(Some(orders), true);
        self.client.flush();
    }

    /// Follows events until `find` finds what it is looking for. It is safe to cancel.
    pub(super) async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> Result<T> {
        loop {
            if let Some(found) = find(&self.client.session) {
                return Ok(found);
            }
            let event = self.client.next().await;
            self.handle_event(event)?;
        }
    }

    /// Follows events until something goes wrong.
    pub(super) async fn idle(&mut self) -> Result<std::convert::Infallible> {
        self.until(|_| None).await
    }

    fn handle_event(&mut self, event: SessionEvent) -> Result<()> {
        match event {
            SessionEvent::Snapshot { snapshot, .. } => {
                let computer = self.game.computer(Level::Easy, Dice::new(self.dice.seed()));
                self.playing = Some((self.game.interpreter(&snapshot.encoded)?, computer));
                if std::mem::take(&mut self.is_returning) {
                    self.progress.returned.send_modify(|returned| *returned += 1);
                }
            }
            SessionEvent::Step { change, .. } => {
                let playing = self.playing.as_mut().context("A step came before any snapshot")?;
                playing.0.advance(&change)?;
            }
            SessionEvent::Welcomed { again } => self.is_returning |= again,
            SessionEvent::Refused(reason) => self.progress.count_error(reason),
            SessionEvent::Unreachable(reason) => bail!("{reason}"),
            SessionEvent::LinkState if *self.progress.phase.borrow() != Phase::Restarting => {
                self.progress.count_error("A connection failed.");
            }
            _ => {}
        }
        Ok(())
    }
}
