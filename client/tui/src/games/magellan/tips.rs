//! The cards of the guided match.

use ironwake_shared::games::magellan::{Magellan, Phase};

use crate::games::Tip;

pub(super) const TIPS: &[Tip<Magellan>] = &[
    Tip {
        is_due: |_| true,
        title: "An invisible maze",
        text: "You are @. Gold dots are coins, and the most points win. Press Enter to collect \
            the nearest, again and again, or steer with the arrows. Space pauses.",
    },
    Tip {
        is_due: |view| view.tick >= 40,
        title: "Walls and weapons",
        text: "A dotted edge may be a wall, and turns solid when you bump into it. Tab takes up \
            the cannon, which aims itself, fires through walls, and scores for every hit.",
    },
    Tip {
        is_due: |view| view.phase() == Phase::Acquisition,
        title: "The treasure",
        text: "Everyone now starts four moves from $$$. It is worth 30 coins, and taking it ends \
            the game. What you have charted shows the way.",
    },
];
