//! The secrets from which the identities of visitors and of bots follow.

use anyhow::Result;
use ironwake_tests::SshVisitor;

use super::{Restored, copy, fixture};

#[tokio::test]
async fn a_gateway_has_the_same_key_and_knows_its_visitors() -> Result<()> {
    let server = Restored::start().await?;
    let home = &server.home;
    copy(&fixture("gateway/v1"), &home.path().join("gateway"))?;
    let args = ["gateway", &server.address, "--ssh", "127.0.0.1:0"];
    let mut gateway = home.client(&args)?;
    let gateway_address = gateway.rest_of_line("listening on ").await?.parse()?;
    let key = gateway.rest_of_line("Host key: ").await?;
    assert_eq!(key, "SHA256:JuZo/slbPMZA5XnaBHOCpouN+5fBzq/ckXfy80TET2U");

    SshVisitor::connect(gateway_address, "stranger", 1).await?.expect("hopper").await?;
    let mut guest = SshVisitor::connect(gateway_address, "guest-J8GHZXF5F5J7J135JDT4", 2).await?;
    guest.expect("Create a room").await?;
    guest.expect("Anne Bonny").await
}

/// Another identity would be refused the name, which the store has.
#[tokio::test]
async fn a_bot_has_the_same_token_and_name() -> Result<()> {
    let server = Restored::start().await?;
    copy(&fixture("bots/v1"), &server.home.path().join("bots"))?;
    let args = ["register", &server.address, "--name", "robo"];
    let printed = server.home.client(&args)?.output().await?;
    assert_eq!(printed.lines().last(), Some("c55344f01c3cd0ec9869d465714b2feb4f471d96"));
    Ok(())
}
