//! Matches through a bad network, on a server that keeps being killed.

use anyhow::{Context, Result};
use ironwake_tests::faults::FaultTrial;

use crate::SERVER;

fn seed() -> Result<u64> {
    let Ok(seed) = std::env::var("FAULT_SEED") else { return Ok(1) };
    seed.parse().context("FAULT_SEED must be a whole number")
}

#[tokio::test(flavor = "multi_thread")]
async fn short() -> Result<()> {
    println!("{}", FaultTrial::short(seed()?).run(SERVER).await?);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "takes minutes"]
async fn long() -> Result<()> {
    println!("{}", FaultTrial::long(seed()?).run(SERVER).await?);
    Ok(())
}
