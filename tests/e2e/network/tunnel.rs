//! Tunnels through a real `bore server`, with both players behind routers that map nothing.

use std::io::Write;
use std::net::TcpListener;

use anyhow::{Context, Result};
use ironwake_tests::Process;
use ironwake_tests::network::Machine;

use super::players::{Way, begin, finish};
use super::{OUTSIDE, World, host, line_with};
use crate::CLIENT;

pub(super) const TUNNEL: [&str; 2] = ["--tunnel", "11.0.0.1"];

pub(super) fn bore(world: &World, flags: &[&str]) -> Result<Process> {
    // Nobody reads its log, which would fill the pipe.
    let command = [&["sh", "-c", r#"exec bore server "$@" >log"#, "sh"], flags].concat();
    let server = world.internet.router.start(&command)?;
    world.internet.router.until("ss -Hltn sport 7835 | grep .")?;
    Ok(server)
}

fn host_with_secret(machine: &Machine, secret: &str) -> Result<Process> {
    let secret = format!("IRONWAKE_TUNNEL_SECRET={secret}");
    machine.start(&[&[&secret, CLIENT, "host", "battleship", "--plain"], &TUNNEL[..]].concat())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn whole_matches_go_through_a_tunnel_with_a_secret() -> Result<()> {
    for way in Way::BOTH {
        let world = World::new()?;
        let _server = bore(&world, &["--secret", "open sesame"])?;
        let mut host = host_with_secret(&world.host, "open sesame")?;
        let friend = way.join(&world.friend, &mut host, "11.0.0.1").await?;
        finish(host, friend).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn matches_survive_a_restart_of_the_tunnels_server() -> Result<()> {
    for way in Way::BOTH {
        let world = World::new()?;
        let (server, mut host) = (bore(&world, &[])?, host(&world.host, &TUNNEL)?);
        let friend = way.join(&world.friend, &mut host, "11.0.0.1").await?;
        let (host, friend) = begin(host, friend).await?;
        server.kill().await?;
        let _server = bore(&world, &[])?;
        world.internet.router.until("ss -Hltn sport != 7835 | grep .")?;
        finish(host, friend.come_back(&world.friend)?).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_match_survives_a_router_that_forgets_the_tunnel() -> Result<()> {
    let mut world = World::new()?;
    let (_server, mut host) = (bore(&world, &[])?, host(&world.host, &TUNNEL)?);
    let friend = Way::Native.join(&world.friend, &mut host, "11.0.0.1").await?;
    let (host, friend) = begin(host, friend).await?;
    world.home.restart_router(&world.internet, OUTSIDE)?;
    finish(host, friend).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_host_that_restarts_gets_the_same_port() -> Result<()> {
    let world = World::new()?;
    let _server = bore(&world, &[])?;
    let mut addresses = Vec::new();
    for _ in 0..2 {
        let mut host = host(&world.host, &TUNNEL)?;
        let invite = line_with(&mut host, "Invite: ", "11.0.0.1").await?;
        addresses.push(invite.split_once('/').context("no code")?.0.to_owned());
        host.kill().await?;
    }
    assert_eq!(addresses[0], addresses[1]);
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_secret_that_does_not_fit_gives_a_line_that_does_not_show_it() -> Result<()> {
    for (flags, secret, reason) in [
        (&["--secret", "right"][..], Some("hunter2"), "refused the secret"),
        (&["--secret", "right"], None, "needs a secret"),
        (&[], Some("hunter2"), "may take no secret"),
    ] {
        let world = World::new()?;
        let _server = bore(&world, flags)?;
        let mut host = match secret {
            Some(secret) => host_with_secret(&world.host, secret)?,
            None => host(&world.host, &TUNNEL)?,
        };
        line_with(&mut host, "Tunnel: ", reason).await?;
        assert!(!(world.host.run("cat stderr")? + &host.printed).contains("hunter2"));
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_silent_or_senseless_tunnel_gives_a_line_and_stops_no_match() -> Result<()> {
    for (reply, reason) in [("", "does not answer"), ("\x1b[2J\0", "does not answer like a tunnel")]
    {
        let world = World::new()?;
        let server = world.internet.router.inside(|| Ok(TcpListener::bind("11.0.0.1:7835")?))?;
        let (neighbour, mut host) = (world.home.machine(11)?, host(&world.host, &TUNNEL)?);
        let invite = host.rest_of_line("Invite: ").await?;
        world.internet.router.until("ss -Htn sport 7835 | grep .")?;
        let mut control = server.accept()?.0;
        control.write_all(reply.as_bytes())?;
        let line = line_with(&mut host, "Tunnel: ", "answer").await?;
        assert_eq!(line, format!("11.0.0.1 {reason}"));
        finish(host, neighbour.start(&[CLIENT, "join", &invite, "--plain"])?.into()).await?;
    }
    Ok(())
}
