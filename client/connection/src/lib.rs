//! A client's connection to an Ironwake server.
//!
//! A [`Link`](link::Link) carries messages and reconnects. A [`Session`](session::Session) mirrors
//! where the player is, with no I/O. A [`Client`] joins the two.

mod client;
mod follower;
pub mod link;
pub mod session;

pub use self::follower::{Follower, SeatReport};
pub use client::{Client, Transport};
