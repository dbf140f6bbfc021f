//! Battleship on screen and in plain mode.

mod narration;
