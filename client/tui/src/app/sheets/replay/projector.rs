//! Showing any moment of a finished match on its game's own screen.

use std::sync::Arc;

use ironwake_shared::replay::{CheckedReplay, Perspective, Playback, ReplayFrame};
use ironwake_shared::{DecodeError, Dice};

use crate::games::{AnyScreen, Context, Entry, Opponents};
use crate::profile::SavedReplay;
use crate::ui::Theme;

/// How many steps before the place of a seek are run through, to fill the log.
const LEAD_IN: usize = 12;

pub(super) struct Projector {
    pub(super) game: &'static Entry,
    pub(super) saved_replay: SavedReplay,
    perspective: Perspective,
    playback: Playback<Arc<CheckedReplay>>,
    position: usize,
    /// The still at `position`.
    still: ReplayFrame,
    screen: Box<dyn AnyScreen>,
}

/// A screen that knows the outcome takes no orders, so it is told from the start.
fn context<'a>(
    saved_replay: &'a SavedReplay,
    perspective: Perspective,
    still: &'a ReplayFrame,
    theme: &'a Theme,
) -> Context<'a> {
    let replay = saved_replay.checked.replay();
    Context {
        viewer: perspective.viewer(),
        names: still.names.to_vec(),
        opponents: Opponents::Others,
        status: &still.status,
        outcome: Some(&replay.outcome),
        theme,
    }
}

impl Projector {
    pub(super) fn new(
        game: &'static Entry,
        saved_replay: SavedReplay,
        theme: &Theme,
    ) -> Result<Self, DecodeError> {
        let perspective = Perspective::Revealed;
        let mut playback = Playback::new(Arc::clone(&saved_replay.checked));
        let still = playback.still(0, perspective);
        let first = context(&saved_replay, perspective, &still, theme);
        let screen = game.open(&first, &still.encoded, None, Dice::new(0))?;
        Ok(Self { game, saved_replay, perspective, playback, position: 0, still, screen })
    }

    pub(super) fn perspective(&self) -> Perspective {
        self.perspective
    }

    /// How many steps have been shown.
    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// How many steps there are.
    pub(super) fn end(&self) -> usize {
        self.playback.end()
    }

    pub(super) fn is_animating(&self) -> bool {
        self.screen.is_animating()
    }

    /// The game's screen, and what its methods take.
    pub(super) fn screen<'a>(
        &'a mut self,
        theme: &'a Theme,
    ) -> (&'a mut dyn AnyScreen, Context<'a>) {
        (&mut *self.screen, context(&self.saved_replay, self.perspective, &self.still, theme))
    }

    /// Shows the next step, with its animation.
    pub(super) fn step(&mut self, theme: &Theme) -> Result<(), DecodeError> {
        if self.position == self.end() {
            return Ok(());
        }
        let round = self.still.status.round;
        self.position += 1;
        self.still = self.playback.still(self.position, self.perspective);
        let context = context(&self.saved_replay, self.perspective, &self.still, theme);
        self.screen.skip();
        self.screen.show(&context, &self.still.encoded, self.still.status.round != round)
    }

    pub(super) fn seek(&mut self, to: usize, theme: &Theme) -> Result<(), DecodeError> {
        let to = to.min(self.end());
        self.position = to.saturating_sub(LEAD_IN);
        self.still = self.playback.still(self.position, self.perspective);
        let context = context(&self.saved_replay, self.perspective, &self.still, theme);
        self.screen = self.game.open(&context, &self.still.encoded, None, Dice::new(0))?;
        while self.position < to {
            self.step(theme)?;
        }
        self.screen.skip();
        Ok(())
    }

    pub(super) fn look_through(
        &mut self,
        perspective: Perspective,
        theme: &Theme,
    ) -> Result<(), DecodeError> {
        self.perspective = perspective;
        self.seek(self.position, theme)
    }
}
