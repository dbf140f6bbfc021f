//! Showing any moment of a finished match on its game's own screen.

use std::sync::Arc;

use ironwake_shared::replay::{Film, Lens, Playback, Still};
use ironwake_shared::{Dice, Garbled};

use crate::games::{AnyScreen, Company, Context, Entry};
use crate::replays::Keepsake;
use crate::ui::Theme;

/// How many steps before the place of a seek are run through, to fill the log.
const LEAD_IN: usize = 12;

pub(super) struct Projector {
    pub(super) game: &'static Entry,
    pub(super) keepsake: Keepsake,
    lens: Lens,
    playback: Playback<Arc<Film>>,
    position: usize,
    /// The still at `position`.
    still: Still,
    screen: Box<dyn AnyScreen>,
}

/// A screen that knows the outcome takes no orders, so it is told from the start.
fn context<'a>(
    keepsake: &'a Keepsake,
    lens: Lens,
    still: &'a Still,
    theme: &'a Theme,
) -> Context<'a> {
    let replay = keepsake.film.replay();
    Context {
        viewer: lens.viewer(),
        names: still.names.to_vec(),
        company: Company::Others,
        status: &still.status,
        outcome: Some(&replay.outcome),
        theme,
    }
}

impl Projector {
    pub(super) fn new(
        game: &'static Entry,
        keepsake: Keepsake,
        theme: &Theme,
    ) -> Result<Self, Garbled> {
        let lens = Lens::Revealed;
        let mut playback = Playback::new(Arc::clone(&keepsake.film));
        let still = playback.still(0, lens);
        let first = context(&keepsake, lens, &still, theme);
        let screen = game.open(&first, &still.sight, None, Dice::new(0))?;
        Ok(Self { game, keepsake, lens, playback, position: 0, still, screen })
    }

    pub(super) fn lens(&self) -> Lens {
        self.lens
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
        (&mut *self.screen, context(&self.keepsake, self.lens, &self.still, theme))
    }

    /// Shows the next step, with its animation.
    pub(super) fn step(&mut self, theme: &Theme) -> Result<(), Garbled> {
        if self.position == self.end() {
            return Ok(());
        }
        let round = self.still.status.round;
        self.position += 1;
        self.still = self.playback.still(self.position, self.lens);
        let context = context(&self.keepsake, self.lens, &self.still, theme);
        self.screen.skip();
        self.screen.show(&context, &self.still.sight, self.still.status.round != round)
    }

    pub(super) fn seek(&mut self, to: usize, theme: &Theme) -> Result<(), Garbled> {
        let to = to.min(self.end());
        self.position = to.saturating_sub(LEAD_IN);
        self.still = self.playback.still(self.position, self.lens);
        let context = context(&self.keepsake, self.lens, &self.still, theme);
        self.screen = self.game.open(&context, &self.still.sight, None, Dice::new(0))?;
        while self.position < to {
            self.step(theme)?;
        }
        self.screen.skip();
        Ok(())
    }

    pub(super) fn look_through(&mut self, lens: Lens, theme: &Theme) -> Result<(), Garbled> {
        self.lens = lens;
        self.seek(self.position, theme)
    }
}
