//! The cards of the guided match.

use ironwake_shared::games::island::SurvivorIsland;

use crate::games::Tip;

pub(super) const TIPS: &[Tip<SurvivorIsland>] = &[
    Tip {
        is_due: |view| view.turn >= 2,
        title: "Hold your ground",
        text: "Point at your highest cell and press h. Raises that you leave unused now go to it \
            by themselves, each turn. A cell with ! is about to flood.",
    },
    Tip {
        is_due: |view| view.turn >= 4,
        title: "Play on",
        text: "Once your marks are as you want them, p ends turn after turn, and stops when a \
            marked cell is about to flood. Dry cells pay for the raises, so every one that you \
            keep helps.",
    },
    Tip {
        is_due: |view| view.turn >= 6,
        title: "Bastion",
        text: "This small island is Classic. In Bastion, low land floods only where the sea gets \
            in, so you hold a ring of hills, and all inside it pays.",
    },
];
