//! What each viewer is told of a match.

use super::{Effect, Runner};
use crate::game::EncodedView;
use crate::round::{MatchMessage, Presence, SeatStatus, Snapshot, Status};
use crate::{Seat, Viewer};

impl Runner {
    /// What `viewer` may know.
    pub fn encoded(&self, viewer: Viewer) -> EncodedView {
        self.table.encoded(viewer)
    }

    /// All that `viewer` needs to take up the match.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        Snapshot {
            viewer,
            encoded: self.encoded(viewer),
            status: self.status(),
            submitted: viewer.seat().and_then(|seat| self.submitted.get(seat.index())?.clone()),
            played: viewer.seat().and_then(|seat| self.played.get(seat.index())).map_or(0, |&n| n),
            outcome: self.outcome.clone(),
        }
    }

    pub(super) fn audience(&self) -> Vec<Viewer> {
        let is_here = |&seat: &Seat| self.clocks.presence(seat) == Some(Presence::Here);
        let players = self.seats().filter(is_here).map(Viewer::Seat);
        players.chain(self.watched.then_some(Viewer::Spectator)).collect()
    }

    pub(super) fn announce_status(&mut self, except: Option<Seat>) {
        let status = self.status();
        for viewer in self.audience() {
            if except.is_none_or(|seat| viewer != seat.into()) {
                self.tell(viewer, MatchMessage::Status(status.clone()));
            }
        }
    }

    pub(super) fn tell(&mut self, viewer: impl Into<Viewer>, news: MatchMessage) {
        self.effects.push_back(Effect::Tell(viewer.into(), news));
    }

    pub(super) fn status(&self) -> Status {
        let situation = self.situation();
        let seat_status = |(seat, &activity)| SeatStatus {
            activity,
            held_secs: (self.clocks.held(seat, &situation)).filter(|_| self.outcome.is_none()).map(
                |held| u32::try_from(held.as_nanos().div_ceil(1_000_000_000)).unwrap_or(u32::MAX),
            ),
        };
        Status {
            round: self.round(),
            clock: self.clocks.reading(&situation),
            seats: self.seats().zip(&situation.activities).map(seat_status).collect(),
        }
    }
}
