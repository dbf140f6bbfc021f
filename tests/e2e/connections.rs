//! Finding a server, and keeping a match when its process is disturbed.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result};
use ironwake_connection::session::Target;
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::protocol::Listen;
use ironwake_tests::{PATIENCE, Peer, Player, TestServer};
use tokio::net::{TcpSocket, TcpStream, lookup_host};

use crate::{CLIENT, Home, SERVER, assert_fails};

const V4: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const V6: IpAddr = IpAddr::V6(Ipv6Addr::LOCALHOST);

/// Holds a port at which nobody listens.
fn reserve(ip: IpAddr, port: u16) -> Result<TcpSocket> {
    let socket = if ip.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.bind(SocketAddr::new(ip, port))?;
    Ok(socket)
}

/// Checks that each name for this machine gets in exactly if it leads to one of `listening`.
async fn check_names(port: u16, listening: &[IpAddr]) -> Result<()> {
    for host in ["localhost", "127.0.0.1", "[::1]"] {
        let address = format!("{host}:{port}");
        let leads_there = lookup_host(&address).await?.any(|found| listening.contains(&found.ip()));
        let mut player = Player::<Battleship>::new(&address, "ada", Target::Lobby)?;
        let server_info = player.until(|session| session.lobby().map(drop)).await;
        assert_eq!(server_info.is_ok(), leads_there, "{address} on {listening:?}: {server_info:?}");
    }
    Ok(())
}

#[cfg_attr(target_os = "macos", ignore = "macOS does not refuse calls to a port that is held")]
#[tokio::test]
async fn every_name_for_this_machine_reaches_the_families_that_listen() -> Result<()> {
    let server = TestServer::start().await?;
    let has_v6 = reserve(V6, 0).is_ok();
    let both = server.server.listen(&Listen::on_port(0))?.port();
    check_names(both, if has_v6 { &[V4, V6] } else { &[V4] }).await?;
    if !has_v6 {
        eprintln!("IPv6 is off, so only the default listener was tried");
        return Ok(());
    }
    for (open, closed) in [(V4, V6), (V6, V4)] {
        let listen_beside_a_closed_port = || {
            let held = reserve(closed, 0)?;
            let listen = SocketAddr::new(open, held.local_addr()?.port()).to_string().parse()?;
            anyhow::Ok((server.server.listen(&listen)?.port(), held))
        };
        // A port that is free in one family may be taken in the other.
        let found = (0..10).find_map(|_| listen_beside_a_closed_port().ok());
        let (port, _held) = found.context("no port is free in both families")?;
        check_names(port, &[open]).await?;
    }
    Ok(())
}

#[cfg_attr(target_os = "macos", ignore = "macOS does not refuse calls to a port that is held")]
#[tokio::test]
async fn a_port_in_use_nobody_listening_and_a_wrong_code_get_one_sentence() -> Result<()> {
    let (server, held) = (TestServer::start().await?, reserve(V4, 0)?);
    let (taken, closed) = (server.socket.to_string(), held.local_addr()?.to_string());
    let wrong_code = format!("{taken}/ABCDEF");
    for (program, args, cause) in [
        (SERVER, &["--listen", &taken][..], "is in use: stop"),
        (SERVER, &["--listen", "127.0.0.1:0", "--metrics", &taken], "another with --metrics"),
        (CLIENT, &["host", "battleship", "--plain", "--listen", &taken], "is in use: stop"),
        (CLIENT, &["join", &format!("{closed}/ABCDEF"), "--plain"], "Nobody is listening"),
        (CLIENT, &["join", &wrong_code, "--plain"], "check the code"),
    ] {
        assert_fails(program, args, cause).await?;
    }
    Ok(())
}

#[cfg(unix)]
#[tokio::test]
async fn silent_connections_beyond_the_descriptor_limit_expire_and_disturb_nobody() -> Result<()> {
    use tokio::io::AsyncReadExt;

    let home = Home::new()?;
    let args = ["--listen", "127.0.0.1:0"];
    let mut server =
        ironwake_tests::Process::start_after("ulimit -n 64", SERVER, home.path(), &args)?;
    let address = server.rest_of_line("listening on ").await?;
    let (mut ada, mut grace) = Player::<Battleship>::duel(&address, &[]).await?;
    let mut silent = Vec::new();
    for _ in 0..100 {
        silent.push(TcpStream::connect(&address).await?);
    }
    tokio::try_join!(ada.play_out(), grace.play_out())?;
    for mut stream in silent {
        let read = tokio::time::timeout(PATIENCE, stream.read(&mut [0])).await?;
        assert!(matches!(read, Ok(0) | Err(_)));
    }
    Player::<Battleship>::host(&address, "mary", &[]).await?;
    let log = home.read("stderr")?;
    // About 70 were dropped, and the log takes 30 such lines a minute.
    assert!(log.lines().count() < 40, "{log}");
    Ok(())
}

#[tokio::test]
async fn a_suspended_server_does_not_run_the_clock_down() -> Result<()> {
    let (clock, suspension) = (Duration::from_secs(600), Duration::from_secs(3600));
    let server =
        TestServer::with(|config| config.limits.silence_secs = 2 * suspension.as_secs()).await?;
    let seconds = clock.as_secs().to_string();
    let (_, code) =
        Player::<Battleship>::host(&server.address, "ada", &[("clock", &seconds)]).await?;
    let mut ada = Peer::connect(&server.address, "ada").await?;
    let mut grace = Peer::connect(&server.address, "grace").await?;
    let (before, _) = tokio::try_join!(ada.join(code), grace.join(code))?;

    // The server shares this runtime, so this is all that it would see of being suspended.
    tokio::time::pause();
    tokio::time::advance(suspension).await;
    tokio::time::resume();

    let after = ada.join(code).await?;
    assert_eq!((after.status.round, after.encoded), (before.status.round, before.encoded));
    let left = after.status.clock.left_after(Duration::ZERO).context("no clock runs")?;
    assert!(left > clock - PATIENCE, "{left:?}");
    Ok(())
}
