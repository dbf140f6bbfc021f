//! One simulated player, on the real client's session, with the easy computer's orders.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use ironwake_connection::link::LinkEvent;
use ironwake_connection::session::{MatchState, Session, SessionEvent, Target};
use ironwake_shared::bot::Interpreter;
use ironwake_shared::game::Level;
use ironwake_shared::round::Activity;
use ironwake_shared::{AnyComputer, AnyGame, Dice, Payload, Seed};

use super::line::{Caller, Line};
use super::scoreboard::{Scoreboard, Stage};
use crate::metered::Traffic;
use crate::player::secret_of;

pub(super) struct Sailor {
    pub(super) session: Session,
    game: &'static AnyGame,
    line: Line,
    dice: Dice,
    /// The view of the present match, and who decides on it.
    mind: Option<(Box<dyn Interpreter>, Box<dyn AnyComputer>)>,
    /// Whether it has had a break, and no snapshot since.
    is_returning: bool,
    board: Arc<Scoreboard>,
}

/// What all players in a trial have in common.
#[derive(Clone)]
pub(super) struct Berth {
    pub(super) server: SocketAddr,
    pub(super) game: &'static AnyGame,
    pub(super) board: Arc<Scoreboard>,
}

impl Sailor {
    /// Connects and makes for `target`, with its bytes counted in `traffic`.
    pub(super) fn new(berth: &Berth, name: String, target: Target, traffic: &Arc<Traffic>) -> Self {
        Self {
            session: Session::new(target),
            game: berth.game,
            dice: Dice::new(Seed(secret_of(&name))),
            line: Line::open(Caller { server: berth.server, name, traffic: Arc::clone(traffic) }),
            mind: None,
            is_returning: false,
            board: Arc::clone(&berth.board),
        }
    }

    /// Makes for `target`, on a new connection if `afresh`.
    pub(super) fn go(&mut self, target: Target, afresh: bool) {
        if afresh {
            self.line.reconnect();
            self.session = Session::new(target);
        } else {
            self.session.go(target);
            self.flush();
        }
    }

    pub(super) fn battle(&self) -> Result<&MatchState> {
        self.session.battle().context("A match has vanished")
    }

    /// The orders that the round waits for from this player, if any.
    pub(super) fn decide(&mut self) -> Result<Option<Payload>> {
        let is_due = self.battle()?.activity() == Activity::Planning;
        let mind = self.mind.as_mut().filter(|_| is_due);
        Ok(mind.map(|(view, computer)| computer.orders(&view.view())).transpose()?)
    }

    pub(super) fn give(&mut self, orders: Payload) {
        self.session.submit(Some(orders), true);
        self.flush();
    }

    /// Follows events until `find` finds what it is looking for. It is safe to cancel.
    pub(super) async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> Result<T> {
        loop {
            if let Some(found) = find(&self.session) {
                return Ok(found);
            }
            let event = self.line.next().await;
            self.take_in(event)?;
            self.flush();
        }
    }

    /// Follows events until something goes wrong.
    pub(super) async fn idle(&mut self) -> Result<std::convert::Infallible> {
        self.until(|_| None).await
    }

    fn take_in(&mut self, event: LinkEvent) -> Result<()> {
        match self.session.handle(event, Instant::now()) {
            Some(SessionEvent::Snapshot { snapshot, .. }) => {
                let computer = self.game.computer(Level::Easy, Dice::new(self.dice.seed()));
                self.mind = Some((self.game.interpreter(&snapshot.encoded)?, computer));
                if std::mem::take(&mut self.is_returning) {
                    self.board.returned.send_modify(|returned| *returned += 1);
                }
            }
            Some(SessionEvent::Step { change, .. }) => {
                self.mind
                    .as_mut()
                    .context("A step came before any snapshot")?
                    .0
                    .advance(&change)?;
            }
            Some(SessionEvent::Welcomed { again }) => self.is_returning |= again,
            Some(SessionEvent::Refused(reason)) => self.board.count_error(reason),
            Some(SessionEvent::Stranded(reason)) => bail!("{reason}"),
            Some(SessionEvent::LinkState) if *self.board.stage.borrow() != Stage::Restarting => {
                self.board.count_error("A connection failed.");
            }
            _ => {}
        }
        Ok(())
    }

    fn flush(&mut self) {
        while let Some(message) = self.session.poll_send() {
            self.line.send(&message);
        }
    }
}
