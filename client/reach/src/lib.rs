//! How friends reach a host: announcements on its own network, and ways in from the internet.
//!
//! [`Reachability`] works in the background for one listening port, and contacts nothing until it
//! is asked to. [`Browser`] lists the hosts that announce themselves nearby. Both need a Tokio
//! runtime.

mod ipv6;
mod local;
mod nearby;
mod reachability;
mod router;
mod status;
mod tunnel;

pub use nearby::Browser;
pub use reachability::Reachability;
pub use tunnel::{TUNNEL_PORT, Tunnel};
