//! A gateway's credential, and how a server treats the visitors that it refers.

use anyhow::Result;
use ironwake_server::CredentialFile;
use ironwake_shared::protocol::{Credential, Referral, Welcome};
use ironwake_tests::{Peer, TestServer};
use tokio::net::TcpStream;

use crate::{CLIENT, Home, assert_fails, error_line};

async fn refer(
    server: &TestServer,
    credential: Credential,
    name: &str,
    visitor: &str,
) -> Result<(Peer, Welcome)> {
    let referral = Referral { credential, visitor: visitor.parse::<std::net::IpAddr>()?.into() };
    Peer::log_in_with(TcpStream::connect(server.socket).await?, name, Some(referral)).await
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

#[tokio::test]
async fn a_gateway_does_not_start_without_a_credential() -> Result<()> {
    // The refusal comes before any look-up, and the name can belong to nobody.
    assert_fails(CLIENT, &["gateway", "sea.invalid", "--ssh", "127.0.0.1:0"], "--credential")
        .await?;

    let (home, server) = (Home::new()?, TestServer::start().await?);
    assert_fails(CLIENT, &["gateway", &server.address, "--ssh", "127.0.0.1:0"], "--credential")
        .await?;

    let file = CredentialFile::within(server.data.path()).0.display().to_string();
    let command = ["gateway", &server.address, "--credential", &file];
    let args = [&command[..], &["--ssh", "127.0.0.1:0", "--advertise", "sea.example"]].concat();
    let mut gateway = home.client(&args)?;
    let port = gateway.rest_of_line("listening on 127.0.0.1:").await?;
    assert!(gateway.rest_of_line("Host key: ").await?.starts_with("SHA256:"));
    assert_eq!(gateway.rest_of_line("Join with: ").await?, format!("ssh -p {port} sea.example"));

    let taken = error_line(CLIENT, &[&command[..], &["--ssh", &server.address]].concat()).await?;
    assert!(taken.contains("in use") && taken.contains("--ssh"), "{taken}");
    Ok(())
}
