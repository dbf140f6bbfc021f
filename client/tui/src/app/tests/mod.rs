//! Tests that drive the app with events, as a terminal and a server would.

mod absence;
mod archive;
mod arena;
mod comfort;
mod company;
mod gateway;
mod manners;
mod matches;
mod menus;
mod player;
mod screens;
mod sizes;
mod solo;
mod speed;
mod tempo;
mod tour;
mod watching;
