//! The threads on which a command runs.

use anyhow::{Context, Result};

pub(crate) fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new().context("This system would not start threads.")?;
    let result = runtime.block_on(work);
    // A read of standard input or a name look-up may still be blocking its thread.
    runtime.shutdown_background();
    result
}
