//! What a server makes of a gateway's word on its visitors.

use anyhow::Result;
use ironwake_server::CredentialFile;
use ironwake_shared::protocol::{Credential, Referral, Welcome};
use ironwake_tests::{Peer, TestServer};
use tokio::net::TcpStream;

async fn refer(
    server: &TestServer,
    credential: Credential,
    name: &str,
    visitor: &str,
) -> Result<(Peer, Welcome)> {
    let referral = Referral { credential, visitor: visitor.parse()? };
    Peer::greet_for(TcpStream::connect(server.socket).await?, name, Some(referral)).await
}

#[tokio::test]
async fn connections_count_against_each_visitor_and_not_their_gateway() -> Result<()> {
    let server = TestServer::with(|config| {
        config.limits.exempt_loopback = false;
        config.limits.connections_per_address = 1;
    })
    .await?;
    let credential = CredentialFile::within(server.data.path()).read()?;
    let _ada = refer(&server, credential, "ada", "192.0.2.1").await?;
    let _grace = refer(&server, credential, "grace", "192.0.2.2").await?;
    let refusal = refer(&server, credential, "eve", "::ffff:192.0.2.1").await.err().unwrap();
    assert!(refusal.to_string().contains("from one address"), "{refusal}");
    Ok(())
}

#[tokio::test]
async fn only_a_visitor_on_the_servers_machine_is_told_its_interface() -> Result<()> {
    let server = TestServer::start().await?;
    let credential = server.server.credential();
    assert!(refer(&server, credential, "ada", "127.0.0.1").await?.1.interface.is_some());
    assert!(refer(&server, credential, "eve", "192.0.2.1").await?.1.interface.is_none());
    Ok(())
}

#[tokio::test]
async fn another_servers_credential_is_refused_by_name() -> Result<()> {
    let (server, other) = (TestServer::start().await?, TestServer::start().await?);
    let refusal = refer(&server, other.server.credential(), "eve", "192.0.2.1").await.err();
    assert!(refusal.unwrap().to_string().contains("gateway's credential"));
    Ok(())
}
