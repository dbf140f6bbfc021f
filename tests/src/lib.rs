//! End-to-end tests of Ironwake.
