//! Sockets, TLS and framing: everything between a peer's bytes and the hub's inputs.

mod connection;
mod door;
mod gate;
mod interface;
mod key;
mod limited_listener;
pub(crate) mod listen;
mod wire;

pub use self::door::Connector;
pub(crate) use self::door::Door;
pub use self::gate::Pass;
pub use self::interface::reachable_address;
pub(crate) use self::key::ServerKey;
pub use self::limited_listener::LimitedListener;
pub use self::listen::ListenError;
