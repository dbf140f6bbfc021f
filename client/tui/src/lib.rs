//! The full-screen game. It draws into a grid of cells, and owns no terminal, file or socket.

pub mod app;
pub mod capabilities;
pub mod decoder;
pub mod driver;
pub mod encoder;
pub mod games;
pub mod hosting;
pub mod input;
pub mod launch;
pub mod preferences;
pub mod profile;
pub mod saved_replay;
pub mod ui;
