//! Visitors of a real gateway, in front of a real server.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use ironwake_tests::{Peer, Process, SshVisitor, TestServer};
use tokio::net::TcpStream;

use crate::access::with_password;
use crate::{CLIENT, Home};

const HOST: [&str; 5] = ["host", "battleship", "--plain", "--listen", "127.0.0.1:0"];

#[tokio::test]
async fn a_visitor_must_give_the_password_even_if_the_gateways_host_has_it() -> Result<()> {
    let home = Home::new()?;
    home.configure("password = 'swordfish'")?;
    let (_server, address) = home.serve(&[]).await?;
    let args = ["gateway", &address, "--ssh", "127.0.0.1:0"];
    let mut gateway = with_password(&home, "swordfish", &args)?;
    let gateway_address = gateway.rest_of_line("listening on ").await?.parse()?;

    let mut ada = SshVisitor::connect(gateway_address, "ada", 1).await?;
    ada.expect("Whoever runs the server can tell you").await?;
    ada.press("swordfish\r").await?;
    ada.expect("Create a room").await?;

    // It is asked for once in a visit.
    ada.press("\x1b").await?;
    ada.expect("Play the computer").await?;
    ada.press("\r").await?;
    ada.expect("Create a room").await
}

/// As in a container: the gateway has a home of its own, with only the credential in it.
#[tokio::test]
async fn a_gateway_obeys_its_settings_and_logs_visitors_and_refusals_but_no_secret() -> Result<()> {
    let (server, home) = (TestServer::start().await?, Home::new()?);
    let credential = server.server.credential().reveal();
    home.write("gateway/gateway.credential", &credential)?;
    home.write("gateway/config.toml", "ssh.connections = 2")?;
    let args = ["gateway", &server.address, "--ssh", "127.0.0.1:0"];
    let setup = format!("export IRONWAKE_CREDENTIAL='{}/gateway.credential'", home.file("gateway"));
    let mut gateway = Process::start_after(&setup, CLIENT, home.path(), &args)?;
    let gateway_address = gateway.rest_of_line("listening on ").await?.parse()?;

    let (room, resume_code) = ("K7Q2MX", "guest-J8GHZXF5F5J7J135JDT4");
    SshVisitor::connect(gateway_address, resume_code, 1).await?.expect("not known here").await?;
    let mut ada = SshVisitor::connect(gateway_address, "ada", 1).await?;
    ada.expect("Create a room").await?;
    let mut late = SshVisitor::connect(gateway_address, room, 2).await?;
    late.expect("Create a room").await?;
    assert!(SshVisitor::connect(gateway_address, "mary", 3).await.is_err());
    gateway.signal("TERM").await?;
    gateway.finish().await?;

    let log = home.read("stderr")?;
    for parts in [
        ["visitor arrived", "\"ada\""],
        ["visitor left", "\"ada\""],
        ["visitor refused", "resume code"],
        ["connection refused", "takes 2 connections"],
    ] {
        let has_all =
            |line: &str| line.contains("127.0.0.1") && parts.iter().all(|it| line.contains(it));
        assert!(log.lines().any(has_all), "no {parts:?} in\n{log}");
    }
    assert!([room, resume_code, &credential].iter().all(|secret| !log.contains(secret)), "{log}");
    Ok(())
}

#[tokio::test]
async fn silent_sockets_do_not_crowd_a_player_out_of_the_servers_own_port() -> Result<()> {
    for (in_all, per_address) in [(4, 100), (100, 4)] {
        let server = TestServer::with(|config| {
            let limits = &mut config.limits;
            (limits.connections, limits.connections_per_address) = (in_all, per_address);
            (limits.exempt_loopback, limits.handshake_secs) = (per_address > in_all, 3600);
        })
        .await?;
        let mut silent = Vec::new();
        for _ in 0..20 {
            silent.push(TcpStream::connect(server.socket).await?);
        }
        Peer::connect(&server.address, "ada").await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_host_answers_ssh_on_its_one_port_with_no_flag() -> Result<()> {
    let home = Home::new()?;
    let mut host = home.client(&HOST)?;
    let address: SocketAddr = host.rest_of_line("listening on ").await?.parse()?;
    let line = host.rest_of_line(&format!("Over ssh: ssh -p {} ", address.port())).await?;
    let (code, _) = line.split_once('@').context("no room code")?;
    SshVisitor::connect(address, code, 1).await?.expect("PLACE").await
}

#[tokio::test]
async fn a_damaged_gateway_file_stops_a_host_only_if_ssh_was_asked_for() -> Result<()> {
    for file in ["config.toml", "ssh_host_key"] {
        let home = Home::new()?;
        home.write(&format!("gateway/{file}"), "damaged")?;
        let with_ssh = [&HOST[..], &["--ssh", "127.0.0.1:0"]].concat();
        assert!(!home.client(&with_ssh)?.finish().await?.success());

        let mut host = home.client(&HOST)?;
        assert!(
            host.rest_of_line("Friends cannot join over ssh or in a browser.")
                .await?
                .contains(file)
        );
        host.expect(&["Invite: "]).await?;
    }
    Ok(())
}
