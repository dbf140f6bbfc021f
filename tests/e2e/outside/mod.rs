//! Tests that need programs from outside the workspace. `.ci/run` runs them.

mod examples;
mod ssh;
mod websocket;
