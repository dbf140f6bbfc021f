//! The games' screens, and the list through which the rest of the client finds them.

mod battleship;
mod screen;
