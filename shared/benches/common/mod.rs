//! What all the benchmarks share, those in `tests/benches` included.

#![allow(dead_code, reason = "each benchmark uses only a part")]

pub(crate) mod args;
pub(crate) mod bounds;
pub(crate) mod series;
pub(crate) mod timing;
