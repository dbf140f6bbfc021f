//! Tests that drive the app with events, as a terminal and a server would.

mod absence;
mod all_screens;
mod archive;
mod arena;
mod auto_advance;
mod draw_bench;
mod game_screens;
mod gateway;
mod hot_seat;
mod invites;
mod matches;
mod menus;
mod my_games;
mod player;
mod preferences;
mod sizes;
mod social;
mod solo;
mod terminal_compat;
mod watching;
