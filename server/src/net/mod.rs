//! Sockets, TLS and framing: everything between a peer's bytes and the hub's inputs.

mod connection;
mod door;
mod gate;
mod interface;
mod key;
mod listen;
mod porch;
mod wire;

pub use self::door::Connector;
pub(crate) use self::door::Door;
pub use self::gate::Pass;
pub(crate) use self::key::ServerKey;
pub use self::key::tls_provider;
pub use self::listen::{Listen, ListenError};
pub use self::porch::Porch;
