//! The map's colours.

use ironwake_shared::games::outfish::Resource;
use ratatui::style::Color::{Blue, Cyan, LightCyan, LightGreen, Red, White};

use crate::ui::Ink;

pub(super) const FOAM: Ink = Ink::new(0xffffff, 231, White);
pub(super) const FLAME: Ink = Ink::new(0xff5a2a, 202, Red);
pub(super) const BEACON: Ink = Ink::new(0x5fe0ff, 87, Cyan);

/// A resource's own colour, and that of the water where it is found.
pub(super) fn resource_inks(resource: Resource) -> (Ink, Ink) {
    match resource {
        Resource::Fish => (Ink::new(0x9fe8ff, 123, LightCyan), Ink::new(0x14618c, 24, Blue)),
        Resource::Metal => (Ink::new(0xdfe3e8, 254, White), Ink::new(0x44505f, 239, Blue)),
        Resource::Algae => (Ink::new(0x86e07a, 114, LightGreen), Ink::new(0x14573f, 22, Blue)),
    }
}
