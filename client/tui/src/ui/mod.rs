//! The parts from which every screen is drawn.

mod card;
pub(crate) mod chart;
mod field;
mod grid;
mod hint;
mod hint_bar;
mod log;
mod menu;
pub(crate) mod seascape;
mod tabs;
pub(crate) mod text;
mod theme;

pub(crate) use self::card::Card;
pub(crate) use self::field::Field;
pub(crate) use self::grid::{Grid, target_at};
pub(crate) use self::hint::Hint;
pub(crate) use self::hint_bar::HintBar;
pub(crate) use self::log::{Log, LogLine};
pub(crate) use self::menu::{Menu, Row, Step};
pub(crate) use self::tabs::Tabs;
pub use self::theme::{Depth, Theme};
pub(crate) use self::theme::{Ink, Palette, Tone};

/// The columns of the narrowest window, such as an upright phone's.
pub(crate) const NARROW: u16 = 40;
/// From this many columns, every screen fits in its usual layout.
pub(crate) const WIDE: u16 = 80;
