//! A dedicated server at home, behind a tunnel and on its own network.

use anyhow::Result;
use ironwake_tests::Process;
use ironwake_tests::network::{Machine, Subnet};

use super::tunnel::{TUNNEL, bore};
use super::{World, line_with};
use crate::CLIENT;

fn serve(machine: &Machine, flags: &[&str]) -> Result<Process> {
    machine.start(&[&[CLIENT, "serve"], flags].concat())
}

/// Runs the command in a `Join with:` line, to wait for an opponent.
fn join(machine: &Machine, line: &str) -> Result<Process> {
    let arguments = line.split(' ').skip(1).map(|word| word.trim_matches('"'));
    let rest = ["--quick", "battleship", "--plain"];
    machine.start(&Vec::from_iter([CLIENT].into_iter().chain(arguments).chain(rest)))
}

/// What `ironwake serve players` prints once somebody is queued.
fn players(machine: &Machine) -> Result<String> {
    machine.until(&format!("IRONWAKE_HOME=. '{CLIENT}' serve players | grep queued"))
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_friend_by_tunnel_is_back_after_the_server_restarts() -> Result<()> {
    let world = World::new()?;
    let (_bore, mut server) = (bore(&world, &[])?, serve(&world.host, &TUNNEL)?);
    let line = line_with(&mut server, "Join with: ", "11.0.0.1").await?;
    let _friend = join(&world.friend, &line)?;
    assert!(players(&world.host)?.contains("by tunnel"));
    server.kill().await?;

    let mut server = serve(&world.host, &TUNNEL)?;
    assert_eq!(line_with(&mut server, "Join with: ", "11.0.0.1").await?, line);
    assert!(players(&world.host)?.contains("by tunnel"));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_server_is_listed_by_its_name_unless_that_is_switched_off() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machines = [lan.machine(10)?, lan.machine(11)?, lan.machine(12)?];
    let mut hidden = serve(&machines[0], &["--name", "Hidden", "--nearby", "off"])?;
    hidden.expect(&["Key pin: "]).await?;
    let _listed = serve(&machines[1], &["--name", "Harbour"])?;
    let mut friend = machines[2].terminal(&[CLIENT, "--name", "grace"])?;
    friend.click("Join a game")?;
    friend.click("Harbour")?;
    friend.expect(&["Create a room"])?;
    assert!(!friend.output().contains("Hidden"));
    assert_eq!(machines[0].run("ss -Huan")?, "");
    Ok(())
}
