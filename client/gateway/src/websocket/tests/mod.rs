//! The format, the translator and the limits. `tests/e2e/websocket.rs` plays whole games.

mod layouts;
mod limits;
mod translation;
