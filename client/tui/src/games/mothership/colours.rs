//! The map's colours.

use ratatui::style::Color;

use crate::ui::Ink;

pub(super) const LAND: Ink = Ink::new(0x63b356, 71, Color::Green);
pub(super) const SAND: Ink = Ink::new(0xd6c48f, 180, Color::Yellow);
pub(super) const STEEL: Ink = Ink::new(0xb9c4cf, 251, Color::Gray);
pub(super) const DEEP: Ink = Ink::new(0x071f36, 233, Color::Black);

pub(super) const FOG: [Ink; 2] =
    [Ink::new(0x1a232e, 235, Color::Black), Ink::new(0x1e2834, 236, Color::Black)];

pub(super) const REACH: [Ink; 2] =
    [Ink::new(0x1a5f94, 25, Color::Blue), Ink::new(0x1e679e, 25, Color::Blue)];
pub(super) const SHALLOWS: Ink = Ink::new(0x17666b, 23, Color::Blue);
pub(super) const HARBOUR: Ink = Ink::new(0x3b4d63, 239, Color::Blue);
pub(super) const POINTED: Ink = Ink::new(0x4a97d1, 32, Color::Cyan);
pub(super) const BEACON: Ink = Ink::new(0x1f8a4c, 29, Color::Green);
pub(super) const CHART: Ink = Ink::new(0x7fa8c9, 110, Color::Gray);
pub(super) const FOAM: Ink = Ink::new(0xffffff, 231, Color::White);
pub(super) const FLAME: Ink = Ink::new(0xff9a52, 209, Color::LightRed);
pub(super) const BLOOD: Ink = Ink::new(0xc92f2a, 160, Color::Red);
pub(super) const MENDED: Ink = Ink::new(0x8ff0a8, 120, Color::LightGreen);
pub(super) const ROCK: Ink = Ink::new(0xc9a27e, 180, Color::Yellow);
pub(super) const TRENCH: Ink = Ink::new(0x041428, 232, Color::Black);
pub(super) const STORM: Ink = Ink::new(0x3d2a55, 53, Color::Magenta);
pub(super) const SQUALL: Ink = Ink::new(0xc3a6f0, 183, Color::LightMagenta);
pub(super) const DANGER: Ink = Ink::new(0x5e2630, 52, Color::Red);
