//! A finished match in figures, worked out from its record.

use ironwake_shared::Text;
use ironwake_shared::game::Game;
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::screen::GameScreen;
use crate::ui::Theme;
use ironwake_connection::session::ViewReplica;

/// What a game finds worth telling about a finished match.
pub trait Statistics: Send {
    /// Draws into `area`, which is at least 80x22. `names` has an entry for each seat.
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer);
}

/// A match between two steps, with nothing hidden.
pub struct Frame<G: Game> {
    pub(crate) view: G::View,
    /// What led to the view.
    pub(crate) events: Vec<G::Event>,
}

/// A match from its start to its end. It is read once, because a long one would not fit in memory.
pub(crate) type Frames<'a, G> = &'a mut dyn Iterator<Item = Frame<G>>;

pub(super) fn gather<S: GameScreen>(checked: &CheckedReplay) -> Option<Box<dyn Statistics>> {
    S::statistics(&mut Playback::new(checked).frames(Perspective::Revealed).map_while(|still| {
        let (replica, events) = ViewReplica::<S::Game>::open(&still.encoded).ok()?;
        Some(Frame { view: replica.view, events })
    }))
}
