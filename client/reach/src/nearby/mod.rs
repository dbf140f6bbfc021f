//! Announcing a host on its own network, and finding the others there, with multicast DNS.

mod announcer;
mod browser;
mod daemon;
mod record;

pub(crate) use announcer::announce;
pub use browser::Browser;
