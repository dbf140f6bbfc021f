//! The JSON of every game.
