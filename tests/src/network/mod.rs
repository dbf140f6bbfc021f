//! Small internets made of Linux network namespaces, with real NAT. They need root.
//!
//! No namespace is linked to the one that the tests run in, so nothing here can reach a real
//! network, whatever addresses it uses.

mod machine;
mod miniupnpd;
mod subnet;

pub use machine::Machine;
pub use miniupnpd::{Miniupnpd, Protocol};
pub use subnet::Subnet;
