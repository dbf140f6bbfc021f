//! Handing a bot's actions to the server, so that the last one counts and a flood stays here.

use std::time::{Duration, Instant};

use ironwake_shared::Payload;

use ironwake_connection::session::Session;

/// How many actions in a tick go at once.
const FREE: u32 = 2;
/// The pause before each further one, which keeps a flood to about half the server's default limit.
const GAP: Duration = Duration::from_millis(80);

#[derive(Default)]
pub(super) struct Tiller {
    /// The latest action, until it is sent.
    waiting: Option<Payload>,
    latest: Option<Sent>,
}

/// The latest orders to be sent.
struct Sent {
    at: Instant,
    round: u32,
    /// Their place among that round's, counted from 1.
    number: u32,
}

impl Tiller {
    /// Takes an action in place of any that has not been sent.
    pub(super) fn take(&mut self, orders: Payload) {
        self.waiting = Some(orders);
    }

    pub(super) fn is_idle(&self) -> bool {
        self.waiting.is_none()
    }

    /// Submits the waiting action, if its time has come. A dead agent's is dropped.
    /// Returns whether anything was submitted.
    pub(super) fn steer(&mut self, session: &mut Session, now: Instant) -> bool {
        let late = session.take_late().and_then(|late| late.orders);
        let Some(battle) = session.battle() else { return false };
        let round = battle.status().round;
        // An action has no tick number, so one that missed its tick is for this one.
        if self.waiting.is_none() && battle.submitted().is_none() {
            self.waiting = late;
        }
        let latest = self.latest.as_ref().filter(|latest| latest.round == round);
        let number = latest.map_or(1, |latest| latest.number + 1);
        let is_due = number <= FREE || self.deadline(session).is_some_and(|due| due <= now);
        let Some(orders) = self.waiting.take_if(|_| is_due) else { return false };
        // A tick waits for nobody, so being ready would only be news for everyone else.
        let is_submitted = session.submit(Some(orders), false);
        if is_submitted {
            self.latest = Some(Sent { at: now, round, number });
        }
        is_submitted
    }

    /// When to [`steer`](Self::steer) again, if nothing else happens first. A server that has yet
    /// to answer is sent no more.
    pub(super) fn deadline(&self, session: &Session) -> Option<Instant> {
        self.waiting.as_ref()?;
        session.battle().filter(|battle| battle.is_settled())?;
        Some(self.latest.as_ref()?.at + GAP)
    }
}
