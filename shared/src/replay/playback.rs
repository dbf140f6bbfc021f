//! Seeking in a replay, with memory that does not grow with its length.

use std::borrow::Borrow;
use std::sync::Arc;

use super::{CheckedReplay, Perspective, ReplayFrame};
use crate::any::Table;
use crate::game::{Role, Step};
use crate::round::{Activity, Clock, SeatStatus, Status};
use crate::{Seat, Text};

/// The most states that are kept besides the start. A seek plays on from the nearest.
const CHECKPOINTS: usize = 128;

/// Makes any still of a [`CheckedReplay`], which it borrows or shares.
pub struct Playback<F> {
    checked: F,
    /// The steps before the first still: an open match is shown once its first players have joined.
    skipped: usize,
    cursor: Cursor,
    /// The match after each multiple of `spacing` steps, as far as it has been played.
    pub(super) checkpoints: Vec<Cursor>,
    spacing: usize,
}

/// The match after `played` steps.
pub(super) struct Cursor {
    table: Box<dyn Table>,
    played: usize,
    round: u32,
    names: Arc<[Text]>,
}

impl<F: Borrow<CheckedReplay>> Playback<F> {
    /// A playback at the start of `checked`.
    pub fn new(checked: F) -> Self {
        let (game, replay) = (checked.borrow().game, checked.borrow().replay());
        let (steps, seats) = (&replay.record.steps, replay.record.settings.starting_seats());
        let table = game.load(&replay.record.start, seats).expect("`Film::new` loaded this start");
        let cursor = Cursor { table, played: 0, round: 1, names: replay.names[..seats].into() };
        Self {
            skipped: steps.iter().take_while(|step| matches!(step, Step::Join { .. })).count(),
            spacing: steps.len() / CHECKPOINTS + 1,
            checkpoints: vec![cursor.fork()],
            cursor,
            checked,
        }
    }

    /// The position of the last still.
    pub fn end(&self) -> usize {
        self.checked.borrow().replay().record.steps.len() - self.skipped
    }

    /// The still at `position`, or the last. That one hides nothing, whatever the lens, since an
    /// abandoned match ends without its game knowing.
    pub fn still(&mut self, position: usize, perspective: Perspective) -> ReplayFrame {
        self.seek(position.min(self.end()) + self.skipped);
        let Cursor { table, round, names, .. } = &self.cursor;
        let encoded = match perspective {
            Perspective::Of(viewer) if position < self.end() => table.encoded(viewer),
            _ => table.reveal(perspective.viewer()),
        };
        let seat_status = |seat| SeatStatus {
            activity: if table.role(seat) == Role::Out { Activity::Out } else { Activity::Waiting },
            held_secs: None,
        };
        let seats = Seat::all(names.len()).map(seat_status).collect();
        let status = Status { round: *round, clock: Clock::Off, seats };
        ReplayFrame { encoded, status, names: Arc::clone(names) }
    }

    fn seek(&mut self, played: usize) {
        // A checkpoint has no events, so the last step is always played.
        let index = (played.saturating_sub(1) / self.spacing).min(self.checkpoints.len() - 1);
        let nearest = &self.checkpoints[index];
        if !(nearest.played..=played).contains(&self.cursor.played) {
            self.cursor = nearest.fork();
        }
        for step in &self.checked.borrow().replay().record.steps[self.cursor.played..played] {
            self.cursor.play(step);
            if self.cursor.played == self.checkpoints.len() * self.spacing {
                self.checkpoints.push(self.cursor.fork());
            }
        }
    }
}

impl Cursor {
    fn fork(&self) -> Self {
        Self { table: self.table.fork(), names: Arc::clone(&self.names), ..*self }
    }

    fn play(&mut self, step: &Step) {
        self.table.play(step, &[]);
        self.played += 1;
        self.round += u32::from(matches!(step, Step::Round(_)));
        if let Step::Join { seat, name } = step {
            let before = self.names.iter().take(seat.index());
            let after = self.names.iter().skip(seat.index() + 1);
            self.names = before.chain([&Text::excerpt(name)]).chain(after).cloned().collect();
        }
    }
}
