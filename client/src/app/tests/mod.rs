//! Tests that drive the app with events, as a terminal and a server would.

mod matches;
mod menus;
mod player;
mod sizes;
mod tour;
mod watching;
