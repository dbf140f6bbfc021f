//! Pictures of ships and shots, five pixels to a cell with one between cells.
//!
//! Ships are seen from above with the bow to the right. A dot is see-through; the letters are
//! `h`ull, `d`eck, `g`uns, `b`ridge, the owner's `p`ennant, `w`ater, and fire from `r`ed through
//! `o`range to `y`ellow, or `e`mbers.

use ironwake_shared::games::battleship::Class;

pub(super) type Sprite = [&'static str; 5];

#[rustfmt::skip]
pub(super) fn ship(class: Class) -> Sprite {
    match class {
        Class::Carrier => [
            ".hhhhhhhhhhhhbbpbbhhhhhhhh...",
            "hggggggggggggggggggggggggghh.",
            "hggbbggbbggbbggbbggbbggbbgggh",
            "hggggggggggggggggggggggggghh.",
            ".hhhhhhhhhhhhhhhhhhhhhhhhh...",
        ],
        Class::Battleship => [
            ".hhhhhhhhhhhhhhhhh.....",
            "hdddggddbbbbddggddhhh..",
            "hdggggdbbppbbdggggdddhh",
            "hdddggddbbbbddggddhhh..",
            ".hhhhhhhhhhhhhhhhh.....",
        ],
        Class::Cruiser => [
            ".hhhhhhhhhhh.....",
            "hddddbbbdggdhhh..",
            "hdggdbpbdggggddhh",
            "hddddbbbdggdhhh..",
            ".hhhhhhhhhhh.....",
        ],
        Class::Submarine => [
            "d.....dddddd.....",
            "dd.dddhhhhhhdddd.",
            ".ddhhhhggpghhhhdd",
            "dd.dddhhhhhhdddd.",
            "d.....dddddd.....",
        ],
        Class::Destroyer => [
            ".hhhhhh....",
            "hdbbdddhh..",
            "hdbpdgggdhh",
            "hdbbdddhh..",
            ".hhhhhh....",
        ],
        Class::Boat => [
            "hhh..",
            "hddh.",
            "hpbdh",
            "hddh.",
            "hhh..",
        ],
    }
}

#[rustfmt::skip]
pub(super) const MISS: Sprite = [
    ".....",
    "..w..",
    ".w.w.",
    "..w..",
    ".....",
];

#[rustfmt::skip]
pub(super) const HIT: Sprite = [
    "r.r.r",
    ".ror.",
    "royor",
    ".ror.",
    "r.r.r",
];

/// A sunk cell of a ship whose place is not known.
#[rustfmt::skip]
pub(super) const DEBRIS: Sprite = [
    ".hhh.",
    "hdddh",
    "hdddh",
    "hdddh",
    ".hhh.",
];

#[rustfmt::skip]
pub(super) const SUNK: Sprite = [
    ".....",
    ".e.e.",
    "..e..",
    ".e.e.",
    ".....",
];

#[rustfmt::skip]
pub(super) const EMBER: Sprite = [
    ".....",
    ".....",
    "..e..",
    ".....",
    ".....",
];

#[rustfmt::skip]
pub(super) const TARGET: Sprite = [
    "..y..",
    "..y..",
    "yy.yy",
    "..y..",
    "..y..",
];
