//! Seeking in a replay, with memory that does not grow with its length.

use std::borrow::Borrow;
use std::sync::Arc;

use super::CheckedReplay;
use crate::game::{EncodedView, Role, Step};
use crate::round::{Activity, Clock, SeatStatus, Simulation, Status};
use crate::{Seat, Text, Viewer};

/// The most states that are kept besides the start. A seek plays on from the nearest.
const CHECKPOINTS: usize = 128;

/// Whose knowledge a replay shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Perspective {
    /// What this viewer knew at the time.
    Of(Viewer),
    /// Everything.
    Revealed,
}

impl Perspective {
    /// To whom the frames are addressed.
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Of(viewer) => viewer,
            Self::Revealed => Viewer::Spectator,
        }
    }
}

/// A match between two steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayFrame {
    /// The view, and the events of the step before.
    pub encoded: EncodedView,
    /// The round, in which nobody is to act and no clock runs.
    pub status: Status,
    /// Who is in each seat.
    pub names: Arc<[Text]>,
}

/// Makes any frame of a [`CheckedReplay`], which it borrows or shares.
pub struct Playback<F> {
    checked: F,
    /// The steps before the first frame: an open match is shown once its first players have joined.
    skipped: usize,
    cursor: Cursor,
    /// The match after each multiple of `spacing` steps, as far as it has been played.
    pub(super) checkpoints: Vec<Cursor>,
    spacing: usize,
}

/// The match after some of its steps.
pub(super) struct Cursor {
    simulation: Simulation,
    names: Arc<[Text]>,
}

impl<F: Borrow<CheckedReplay>> Playback<F> {
    /// A playback at the start of `checked`.
    pub fn new(checked: F) -> Self {
        let (game, replay) = (checked.borrow().game, checked.borrow().replay());
        let (steps, seats) = (&replay.record.steps, replay.record.settings.starting_seats());
        let simulation = Simulation::start(game, &replay.record).expect("the start was validated");
        let cursor = Cursor { simulation, names: replay.names[..seats].into() };
        Self {
            skipped: steps.iter().take_while(|step| matches!(step, Step::Join { .. })).count(),
            spacing: steps.len() / CHECKPOINTS + 1,
            checkpoints: vec![cursor.fork()],
            cursor,
            checked,
        }
    }

    /// The position of the last frame.
    pub fn end(&self) -> usize {
        self.checked.borrow().replay().record.steps.len() - self.skipped
    }

    /// The frame at `position`, or the last. That one hides nothing, from any perspective, since
    /// an abandoned match ends without its game knowing.
    pub fn frame(&mut self, position: usize, perspective: Perspective) -> ReplayFrame {
        self.seek(position.min(self.end()) + self.skipped);
        let Cursor { simulation, names } = &self.cursor;
        let encoded = match perspective {
            Perspective::Of(viewer) if position < self.end() => simulation.state().encoded(viewer),
            _ => simulation.state().reveal(perspective.viewer()),
        };
        let seat_status = |seat| SeatStatus {
            activity: if simulation.role(seat) == Role::Out {
                Activity::Out
            } else {
                Activity::Waiting
            },
            held_secs: None,
        };
        let seats = Seat::all(names.len()).map(seat_status).collect();
        let status = Status { round: simulation.round(), clock: Clock::Off, seats };
        ReplayFrame { encoded, status, names: Arc::clone(names) }
    }

    /// Each frame in turn, made as it is asked for.
    pub fn frames(mut self, perspective: Perspective) -> impl Iterator<Item = ReplayFrame> {
        (0..=self.end()).map(move |position| self.frame(position, perspective))
    }

    fn seek(&mut self, played: usize) {
        // A checkpoint has no events, so the last step is always played.
        let index = (played.saturating_sub(1) / self.spacing).min(self.checkpoints.len() - 1);
        let nearest = &self.checkpoints[index];
        if !(nearest.played()..=played).contains(&self.cursor.played()) {
            self.cursor = nearest.fork();
        }
        for step in &self.checked.borrow().replay().record.steps[self.cursor.played()..played] {
            self.cursor.play(step);
            if self.cursor.played() == self.checkpoints.len() * self.spacing {
                self.checkpoints.push(self.cursor.fork());
            }
        }
    }
}

impl Cursor {
    fn fork(&self) -> Self {
        Self { simulation: self.simulation.fork(), names: Arc::clone(&self.names) }
    }

    fn played(&self) -> usize {
        self.simulation.steps() as usize
    }

    fn play(&mut self, step: &Step) {
        self.simulation.play(step, &[]);
        if let Step::Join { seat, name } = step {
            let before = self.names.iter().take(seat.index());
            let after = self.names.iter().skip(seat.index() + 1);
            self.names = before.chain([&Text::excerpt(name)]).chain(after).cloned().collect();
        }
    }
}
