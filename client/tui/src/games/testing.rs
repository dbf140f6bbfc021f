//! A stand-in for the app around a game's screen.

use std::time::Duration;

use ironwake_shared::game::Game;
use ironwake_shared::round::{Activity, Clock, SeatStatus, Status};
use ironwake_shared::{Text, Viewer};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::{GameScreen, Opponents, Scene};
use crate::ui::{Depth, Log, Theme};

pub(super) const COLOUR: Theme = Theme::new(Depth::TrueColour, false);
pub(super) const PLAIN: Theme = Theme::new(Depth::Mono, true);

/// Owns what a [`Scene`] borrows.
pub(super) struct TestApp<G: Game> {
    pub(super) view: G::View,
    pub(super) viewer: Viewer,
    pub(super) names: Vec<Text>,
    pub(super) opponents: Opponents,
    pub(super) status: Status,
    pub(super) theme: Theme,
    pub(super) playhead: Option<Duration>,
}

impl<G: Game> TestApp<G> {
    /// Everyone is planning, and the first six seats have names.
    pub(super) fn of(state: &G::State, viewer: Viewer, seats: usize, theme: Theme) -> Self {
        let names = ["ada", "grace", "alan", "edsger", "barbara", "ken"].map(Text::new);
        let planning = SeatStatus { activity: Activity::Planning, held_secs: None };
        let status = Status { round: 1, clock: Clock::Off, seats: vec![planning; seats] };
        let (view, names) = (G::view(state, viewer), names.into_iter().take(seats).collect());
        Self { view, viewer, names, opponents: Opponents::Others, status, theme, playhead: None }
    }

    pub(super) fn scene(&self) -> Scene<'_, G> {
        let Self { ref view, viewer, ref names, opponents, ref status, ref theme, playhead } =
            *self;
        Scene { view, viewer, names, opponents, status, outcome: None, theme, playhead }
    }

    /// The characters that `screen` draws, a line for each row.
    pub(super) fn text(
        &self,
        screen: &mut impl GameScreen<Game = G>,
        log: &Log,
        area: Rect,
    ) -> String {
        let mut buf = Buffer::empty(area);
        screen.draw(&self.scene(), log, area, &mut buf);
        let rows = buf.content.chunks(area.width.into());
        rows.map(|row| row.iter().map(Cell::symbol).collect::<String>() + "\n").collect()
    }
}
