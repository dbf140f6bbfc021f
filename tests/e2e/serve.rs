//! `ironwake serve`: every way in on one port.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ironwake_tests::{Peer, Process, SshVisitor, WsClient, WsMessage};
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::{CLIENT, Home, SERVER, error_line};

const LOBBY: &str = "Create a room";

async fn serve(home: &Path, flags: &[&str]) -> Result<(Process, SocketAddr)> {
    let args = [&["serve", "--listen", "127.0.0.1:0"], flags].concat();
    let mut server = Process::start(CLIENT, home, &args)?;
    let address = server.rest_of_line("listening on ").await?.parse()?;
    Ok((server, address))
}

/// Runs `program` to its end, and returns what it printed.
async fn output(program: &str, home: &Path, args: &[&str]) -> Result<String> {
    let mut process = Process::start(program, home, args)?;
    ensure!(process.finish().await?.success(), fs::read_to_string(home.join("stderr"))?);
    Ok(process.printed)
}

async fn stop(mut process: Process) -> Result<()> {
    process.signal("TERM").await?;
    ensure!(process.finish().await?.success());
    Ok(())
}

async fn visit(address: SocketAddr, user: &str) -> Result<SshVisitor> {
    let mut visitor = SshVisitor::connect(address, user, 1).await?;
    visitor.expect(LOBBY).await?;
    Ok(visitor)
}

/// Whether the game, ssh and WebSocket are answered at `address`.
async fn answers(address: SocketAddr) -> Result<[bool; 3]> {
    Ok([
        Peer::log_in(TcpStream::connect(address).await?, "grace").await.is_ok(),
        SshVisitor::connect(address, "ada", 1).await.is_ok(),
        WsClient::connect(address, None).await.is_ok(),
    ])
}

#[tokio::test]
async fn one_port_takes_players_visitors_and_bots_under_one_operator() -> Result<()> {
    let (dir, team) = (TempDir::new()?, TempDir::new()?);
    let home = dir.path();
    let (mut server, address) = serve(home, &["--arena", "magellan"]).await?;
    let port = address.port();
    for (lead, way) in [
        ("Join with: ", format!("ironwake join {address}")),
        ("Over ssh: ", format!("ssh -p {port} 127.0.0.1")),
        ("Bots connect to: ", format!("ws://{address}/echo")),
    ] {
        assert_eq!(server.rest_of_line(lead).await?, format!("{way} (this machine only)"));
    }
    let _grace = Peer::log_in(TcpStream::connect(address).await?, "grace").await?;
    let mut ada = visit(address, "ada").await?;
    let register = ["register", &address.to_string(), "--name", "robo"];
    let registered = output(CLIENT, team.path(), &register).await?;
    let mut robo = WsClient::connect(address, registered.lines().last()).await?;
    assert!(matches!(robo.receive().await?, WsMessage::Map(_)));

    let players = output(CLIENT, home, &["serve", "players"]).await?;
    assert!(["grace", "ada", "robo"].iter().all(|name| players.contains(name)), "{players}");
    output(CLIENT, home, &["serve", "kick", "grace"]).await?;
    output(CLIENT, home, &["serve", "ban", "--name", "ada"]).await?;
    ada.expect("banned").await?;

    server.signal("TERM").await?;
    ada.expect("The server is stopping").await?;
    drop((ada, robo));
    assert!(server.finish().await?.success());
    Ok(())
}

#[tokio::test]
async fn each_protocol_can_be_switched_off_and_a_flag_overrides_the_file() -> Result<()> {
    let home = Home::new()?;
    home.configure("[serve]\nprotocols = ['ssh', 'websocket']")?;
    for (flags, expected) in [
        (&[][..], [false, true, true]),
        (&["--protocols", "native,websocket"], [true, false, true]),
        (&["--protocols", "native,ssh"], [true, true, false]),
    ] {
        let (mut server, address) = serve(home.path(), flags).await?;
        assert_eq!(answers(address).await?, expected, "{flags:?}");
        server.signal("TERM").await?;
        server.finish().await?;
        let said = ["Join with", "Over ssh", "Bots connect"].map(|it| server.printed.contains(it));
        assert_eq!(said, expected, "{}", server.printed);
    }
    Ok(())
}

#[tokio::test]
async fn ssh_and_bots_can_have_ports_of_their_own() -> Result<()> {
    let home = TempDir::new()?;
    let flags = ["--protocols", "native", "--ssh", "127.0.0.1:0", "--websocket", "127.0.0.1:0"];
    let (mut server, _) = serve(home.path(), &flags).await?;
    let ssh: SocketAddr = server.rest_of_line("ssh: listening on ").await?.parse()?;
    let bots = server.rest_of_line("websocket: listening on ").await?.parse()?;
    server.expect(&[&format!("Over ssh: ssh -p {} ", ssh.port())]).await?;
    server.expect(&[&format!("Bots connect to: ws://{bots}/echo")]).await?;
    visit(ssh, "ada").await?;
    WsClient::connect(bots, None).await.map(drop)
}

#[tokio::test]
async fn its_config_file_opens_in_either_program_and_a_typo_names_its_line() -> Result<()> {
    let dir = Home::new()?;
    let (home, file) = (dir.path(), dir.path().join("server/config.toml"));
    let flags =
        ["serve", "--print-config", "--internet", "--tunnel", "localhost:9", "--name", "Den"];
    let printed = output(CLIENT, home, &flags).await?;
    assert!(printed.contains("internet = true") && printed.contains("Den"), "{printed}");
    dir.configure(&printed)?;
    assert_eq!(output(CLIENT, home, &["serve", "--print-config"]).await?, printed);
    assert!(output(SERVER, home, &["--print-config"]).await?.contains("localhost:9"));

    let args = ["serve", "--print-config", "--config", file.to_str().context("not UTF-8")?];
    for typo in ["internt = true", "tunnel = 'a b'", "protocols = ['telnet']"] {
        dir.configure(&format!("[serve]\n{typo}"))?;
        assert!(error_line(CLIENT, &args).await?.contains("line 2"), "{typo}");
    }
    Ok(())
}

#[tokio::test]
async fn it_takes_over_the_host_key_and_visitors_of_a_separate_gateway() -> Result<()> {
    let dir = TempDir::new()?;
    let home = dir.path();
    let mut server = Process::start(SERVER, home, &["--listen", "127.0.0.1:0"])?;
    let address = server.rest_of_line("listening on ").await?;
    let mut gateway = Process::start(CLIENT, home, &["gateway", &address, "--ssh", "127.0.0.1:0"])?;
    visit(gateway.rest_of_line("listening on ").await?.parse()?, "adelaide").await?;
    let host_key = gateway.rest_of_line("Host key: ").await?;
    tokio::try_join!(stop(gateway), stop(server))?;

    let (mut server, address) = serve(home, &[]).await?;
    assert_eq!(server.rest_of_line("Host key: ").await?, host_key);
    visit(address, "another").await?.expect("adelaide").await
}

#[tokio::test]
async fn a_backup_brings_back_the_host_key_and_visitors_however_it_is_put_back() -> Result<()> {
    let dir = TempDir::new()?;
    let home = dir.path();
    let [first, restored, copied, backup] =
        ["first", "restored", "copied", "backup"].map(|name| home.join(name).display().to_string());
    let (mut server, address) = serve(home, &["--data", &first]).await?;
    let host_key = server.rest_of_line("Host key: ").await?;
    visit(address, "adelaide").await?;
    output(CLIENT, home, &["serve", "backup", &backup, "--data", &first]).await?;
    output(CLIENT, home, &["serve", "restore", &backup, "--data", &restored]).await?;
    fs::create_dir(&copied)?;
    fs::copy(&backup, Path::new(&copied).join("ironwake.db"))?;

    for data in [restored, copied] {
        let (mut server, address) = serve(home, &["--data", &data]).await?;
        assert_eq!(server.rest_of_line("Host key: ").await?, host_key, "{data}");
        visit(address, "another").await?.expect("adelaide").await?;
    }
    assert!(!home.join("gateway").exists());
    Ok(())
}
