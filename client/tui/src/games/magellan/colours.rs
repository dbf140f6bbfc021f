//! The maze's colours.

use ratatui::style::Color;

use crate::ui::Ink;

pub(super) const WALL: Ink = Ink::new(0xe4ecf4, 255, Color::White);
pub(super) const GOLD: Ink = Ink::new(0xffc933, 220, Color::LightYellow);
pub(super) const ROUTE: Ink = Ink::new(0x7fd0ff, 117, Color::LightCyan);
pub(super) const WOUND: Ink = Ink::new(0xd92b2b, 160, Color::Red);
