//! Connections that do not speak the protocol, or speak another version of it.

use anyhow::Result;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::Preamble;
use ironwake_tests::{PATIENCE, Player, TestServer};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// Sends `bytes`, and returns all that the server says before it closes the connection.
async fn answer_to(server: &TestServer, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut stream = TcpStream::connect(server.socket).await?;
    stream.write_all(bytes).await?;
    let mut answer = Vec::new();
    // A reset is as good a close as any.
    let _ = tokio::time::timeout(PATIENCE, stream.read_to_end(&mut answer)).await?;
    Ok(answer)
}

#[tokio::test]
async fn they_are_closed_and_disturb_nobody() -> Result<()> {
    let server = TestServer::with(|config| config.limits.handshake_secs = 3).await?;
    let (mut ada, mut grace) = Player::<Battleship>::duel(&server.address, &[]).await?;
    let ours = Preamble::OURS.to_bytes();
    let not_tls = [&ours[..], &[0xff; 64]].concat();
    let (http, silence, half, ..) = tokio::try_join!(
        answer_to(&server, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
        answer_to(&server, b""),
        answer_to(&server, &ours[..5]),
        answer_to(&server, &ours),
        answer_to(&server, &not_tls),
        ada.play_out(),
        grace.play_out(),
    )?;
    assert_eq!([http, silence, half], [[0_u8; 0]; 3]);
    Ok(())
}

#[tokio::test]
async fn a_newer_client_is_told_which_version_the_server_speaks() -> Result<()> {
    let server = TestServer::start().await?;
    let newer = Preamble { version: 901 };
    assert_eq!(answer_to(&server, &newer.to_bytes()).await?, Preamble::OURS.to_bytes());
    Ok(())
}
