//! The map's colours.

use ironwake_shared::games::outfish::Resource;
use ratatui::style::Color;

use crate::ui::Ink;

pub(super) const FOAM: Ink = Ink::new(0xffffff, 231, Color::White);
pub(super) const FLAME: Ink = Ink::new(0xff5a2a, 202, Color::Red);
pub(super) const BEACON: Ink = Ink::new(0x5fe0ff, 87, Color::Cyan);

/// A resource's own colour, and that of the water where it is found.
pub(super) fn resource_inks(resource: Resource) -> (Ink, Ink) {
    let (fish, metal, algae) = (
        (Ink::new(0x9fe8ff, 123, Color::LightCyan), Ink::new(0x14618c, 24, Color::Blue)),
        (Ink::new(0xdfe3e8, 254, Color::White), Ink::new(0x44505f, 239, Color::Blue)),
        (Ink::new(0x86e07a, 114, Color::LightGreen), Ink::new(0x14573f, 22, Color::Blue)),
    );
    match resource {
        Resource::Fish => fish,
        Resource::Metal => metal,
        Resource::Algae => algae,
    }
}
