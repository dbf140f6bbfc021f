//! The Ironwake server.
