//! A connection to an Ironwake server, which reconnects by itself.

pub mod link;
pub mod session;
