//! Sockets, TLS and framing: everything between a peer's bytes and the hub's inputs.

mod acceptor;
mod connection;
mod connection_limiter;
pub mod http;
mod interface;
mod key;
mod listener;
mod router;
mod unvectored;

pub(crate) use self::acceptor::Acceptor;
pub use self::acceptor::Connector;
pub(crate) use self::connection_limiter::ConnectionLimiter;
pub use self::connection_limiter::{Permit, Task};
pub use self::interface::{own_subnets, reachable_address};
pub(crate) use self::key::ServerKey;
pub use self::listener::{Handler, LimitedListener, ListenError};
pub use self::router::Protocol;
pub(crate) use self::router::Router;
