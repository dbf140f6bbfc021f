//! The cards of the guided match.

use ironwake_shared::games::battleship::Battleship;

use crate::games::Tip;

pub(super) const TIPS: &[Tip<Battleship>] = &[
    Tip {
        is_due: |_| true,
        title: "Hide your fleet",
        text: "Your five ships are already placed, and your rival cannot see them. Move one with \
            the arrows, turn it with r, or shuffle them all with s. Enter sails.",
    },
    Tip {
        is_due: |view| view.shots_due() > 0,
        title: "Find theirs",
        text: "Type a cell, such as E5, or point at it, and Enter fires. After a hit, try its \
            neighbours: ships lie across or down. Sink all five to win. p turns on a coach.",
    },
];
