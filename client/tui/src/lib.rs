//! The full-screen game. It draws into a grid of cells, and owns no terminal, file or socket.
//!
//! A front end implements [`driver::Backend`] and runs a [`driver::Driver`].

mod app;
pub mod capabilities;
pub mod connect;
pub mod decoder;
pub mod driver;
pub mod encoder;
pub mod event;
pub mod games;
pub mod gateway;
pub mod input;
pub mod my_games;
pub mod preferences;
pub mod profile;
pub mod ui;
