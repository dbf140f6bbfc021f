//! The Ironwake server: a lobby that pairs players and runs their matches.
//!
//! Connections feed one hub, a state machine with no sockets, clock or disk. What the hub decides
//! goes through one writer, which stores it before anyone hears of it.
//!
//! The items here serve the `ironwake-server` program, the client that embeds it and the
//! workspace's tests. They are not an interface for outside programs.

mod backup;
pub mod cli;
mod config;
mod control;
mod credential;
mod engine;
mod files;
mod hub;
mod log_throttle;
mod metrics;
mod net;
mod origin;
mod outbox;
mod rate_limiter;
mod server;
mod store;

pub use cli::{Manual, Signals, main};
pub use config::{Config, ConnectionLimits, Limits};
pub use credential::{CredentialFile, CredentialFileError};
pub use files::write_atomic;
pub use log_throttle::LogThrottle;
pub use net::{
    Connector, Handler, LimitedListener, ListenError, Permit, Protocol, Task, http, own_subnets,
    reachable_address,
};
pub use rate_limiter::RateLimiter;
pub use server::{Advertiser, Server, StartError};
