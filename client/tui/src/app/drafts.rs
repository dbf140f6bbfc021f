//! Pacing the orders that are not yet ready, which a held key can change faster than a server
//! takes messages.

use std::time::{Duration, Instant};

use ironwake_shared::Payload;
use ironwake_shared::round::Activity;

use ironwake_connection::session::Session;

const GAP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Drafts {
    /// The latest draft that has not been sent, and its round.
    held: Option<(u32, Payload)>,
    quiet_until: Option<Instant>,
}

impl Drafts {
    /// Like [`Session::submit`], but holds orders back if nobody else would see a change.
    pub(super) fn submit(&mut self, session: &mut Session, orders: Payload, ready: bool) -> bool {
        self.held = None;
        match planning_round(session).filter(|_| !ready) {
            Some(round) => self.held = Some((round, orders)),
            None => return session.submit(Some(orders), ready),
        }
        true
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.held.as_ref().and(self.quiet_until)
    }

    pub(super) fn send_if_due(&mut self, session: &mut Session, now: Instant) {
        if self.held.is_some() && self.quiet_until.is_none_or(|until| until <= now) {
            self.quiet_until = Some(now + GAP);
            self.send(session);
        }
    }

    pub(super) fn send(&mut self, session: &mut Session) {
        if let Some((round, orders)) = self.held.take()
            && planning_round(session) == Some(round)
            && !session.submit(Some(orders.clone()), false)
        {
            // Too many are still unanswered.
            self.held = Some((round, orders));
        }
    }
}

fn planning_round(session: &Session) -> Option<u32> {
    let battle = session.battle().filter(|battle| battle.outcome.is_none())?;
    (battle.activity() == Activity::Planning).then(|| battle.status().round)
}
