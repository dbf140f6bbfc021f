//! The format, the relay and the limits. `tests/e2e/websocket.rs` has the whole stories.

mod layouts;
mod limits;
mod translation;
