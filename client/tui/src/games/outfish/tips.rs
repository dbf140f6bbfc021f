//! The cards of the guided match.

use ironwake_shared::games::outfish::OutFish;

use crate::games::Tip;

pub(super) const TIPS: &[Tip<OutFish>] = &[
    Tip {
        is_due: |_| true,
        title: "Set the fleet to work",
        text: "You are on the left. Whoever has more fish after the last round wins. The foot of \
            the map says what Enter will do: press it three times, to send out both boats and \
            queue more.",
    },
    Tip {
        is_due: |view| view.round >= 12,
        title: "Orders last",
        text: "Your boats now gather and unload by themselves. Metal buys boats. Whenever there \
            is advice, the unit is selected for you and Enter takes it. Point elsewhere first \
            to choose for yourself.",
    },
    Tip {
        is_due: |view| view.round >= 35,
        title: "Building and trade",
        text: "b lists the boats, and pauses while you read. The hub also trades 2 fish for 1 \
            metal, which pays early on. Space pauses, and + and - change the speed.",
    },
    Tip {
        is_due: |view| view.round >= 60,
        title: "The middle",
        text: "The fish in the middle decide most matches. Attack boats guard them and burn fish \
            to fire, a constructor walls them in with algae, and a cargo boat saves the trip \
            home.",
    },
];
