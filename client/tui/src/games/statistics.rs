//! A finished match in figures, worked out from its record.

use ironwake_shared::Text;
use ironwake_shared::game::Game;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::ui::Theme;

/// What a game finds worth telling about a finished match.
pub(crate) trait Statistics: Send {
    /// Draws into `area`, which is at least 80x22. `names` has an entry for each seat.
    fn draw(&self, names: &[Text], theme: &Theme, area: Rect, buf: &mut Buffer);
}

/// A match between two steps, with nothing hidden.
pub(crate) struct Frame<G: Game> {
    pub(crate) view: G::View,
    /// What led to the view.
    pub(crate) events: Vec<G::Event>,
}

/// A match from its start to its end. It is read once, because a long one would not fit in memory.
pub(crate) type Frames<'a, G> = &'a mut dyn Iterator<Item = Frame<G>>;

/// Works out a finished match's figures, if the game has any.
pub(crate) type Collect<G> = fn(Frames<G>) -> Option<Box<dyn Statistics>>;
