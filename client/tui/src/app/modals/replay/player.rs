//! Showing any moment of a finished match on its game's own screen.

use std::sync::Arc;

use ironwake_shared::replay::{CheckedReplay, Perspective, Playback, ReplayFrame};
use ironwake_shared::round::Activity;
use ironwake_shared::{DecodeError, Dice, Payload, Seat};

use crate::games::{AnyScreen, Context, Entry, Opponents, Update};
use crate::profile::SavedReplay;
use crate::ui::Theme;

/// How many steps before the place of a seek are run through, to fill the log.
const LEAD_IN: usize = 12;

pub(super) struct ReplayPlayer {
    pub(super) game: &'static Entry,
    pub(super) replay: SavedReplay,
    pub(super) theme: Theme,
    /// A change shows from the next [`seek`](Self::seek).
    pub(super) perspective: Perspective,
    playback: Playback<Arc<CheckedReplay>>,
    /// How many steps have been shown.
    pub(super) position: usize,
    /// The frame at `position`.
    frame: ReplayFrame,
    pub(super) screen: Box<dyn AnyScreen>,
}

/// A screen that knows the outcome shows no orders, so it is told unless somebody has some to show.
fn context<'a>(
    saved: &'a SavedReplay,
    perspective: Perspective,
    frame: &'a ReplayFrame,
    theme: &'a Theme,
) -> Context<'a> {
    let replay = saved.checked.replay();
    Context {
        viewer: perspective.viewer(),
        names: frame.names.to_vec(),
        opponents: Opponents::Others,
        status: &frame.status,
        outcome: frame
            .status
            .seats
            .iter()
            .all(|it| it.activity != Activity::Ready)
            .then_some(&replay.outcome),
        theme,
    }
}

impl ReplayPlayer {
    pub(super) fn new(
        game: &'static Entry,
        saved: SavedReplay,
        theme: Theme,
    ) -> Result<Self, DecodeError> {
        let perspective = Perspective::Revealed;
        let mut playback = Playback::new(Arc::clone(&saved.checked));
        let frame = playback.frame(0, perspective);
        let first = context(&saved, perspective, &frame, &theme);
        let screen = (game.open)(&first, &frame.encoded, None, Dice::new(0))?;
        Ok(Self { game, replay: saved, theme, perspective, playback, position: 0, frame, screen })
    }

    /// How many steps there are.
    pub(super) fn end(&self) -> usize {
        self.playback.end()
    }

    /// The game's screen, and what its methods take.
    pub(super) fn screen(&mut self) -> (&mut dyn AnyScreen, Context<'_>) {
        (&mut *self.screen, context(&self.replay, self.perspective, &self.frame, &self.theme))
    }

    /// Shows the next step, with its animation.
    pub(super) fn step(&mut self) -> Result<(), DecodeError> {
        if self.position == self.end() {
            return Ok(());
        }
        let round = self.frame.status.round;
        self.position += 1;
        self.frame = self.playback.frame(self.position, self.perspective);
        let context = context(&self.replay, self.perspective, &self.frame, &self.theme);
        self.screen.skip();
        let new_round = self.frame.status.round != round;
        self.screen.update(&context, Update::View { encoded: &self.frame.encoded, new_round })
    }

    /// Shows what `seat` saw at `position`, as if it had just given these `orders`.
    pub(super) fn show_orders(
        &mut self,
        position: usize,
        seat: Seat,
        orders: &Payload,
    ) -> Result<(), DecodeError> {
        (self.position, self.perspective) = (position, Perspective::Of(seat.into()));
        self.frame = self.playback.frame(position, self.perspective);
        self.frame.status.seats.get_mut(seat.index()).ok_or(DecodeError)?.activity =
            Activity::Ready;
        let context = context(&self.replay, self.perspective, &self.frame, &self.theme);
        self.screen = (self.game.open)(&context, &self.frame.encoded, Some(orders), Dice::new(0))?;
        Ok(())
    }

    pub(super) fn seek(&mut self, to: usize) -> Result<(), DecodeError> {
        let to = to.min(self.end());
        self.position = to.saturating_sub(LEAD_IN);
        self.frame = self.playback.frame(self.position, self.perspective);
        let context = context(&self.replay, self.perspective, &self.frame, &self.theme);
        self.screen = (self.game.open)(&context, &self.frame.encoded, None, Dice::new(0))?;
        while self.position < to {
            self.step()?;
        }
        self.screen.skip();
        Ok(())
    }
}
