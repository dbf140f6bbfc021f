//! Two machines on one network.

use anyhow::Result;
use ironwake_tests::Terminal;
use ironwake_tests::network::{Machine, Subnet};

use super::players::{Way, begin, finish};
use super::{host, line_with};
use crate::CLIENT;

/// Opens the list of nearby games.
fn browse(machine: &Machine) -> Result<Terminal> {
    let mut friend = machine.terminal(&[CLIENT, "--name", "grace"])?;
    friend.click("Join a game")?;
    Ok(friend)
}

/// Hosts as `name` on one machine, and lets in a friend who picks that room on the other.
fn admit([hosts, friends]: &[Machine; 2], name: &str) -> Result<(Terminal, Terminal)> {
    let mut host = hosts.terminal(&[CLIENT, "host", "battleship", "--name", name])?;
    let mut friend = browse(friends)?;
    friend.click(name)?;
    host.expect(&["grace"])?;
    host.press("y")?;
    Ok((host, friend))
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_room_is_found_and_joined_with_nothing_typed() -> Result<()> {
    // Some networks give out public addresses.
    for prefix in ["192.168.1", "11.0.0"] {
        let lan = Subnet::new(prefix)?;
        let machines = [lan.machine(10)?, lan.machine(11)?];
        let (host, friend) = admit(&machines, "ada")?;
        finish(host, friend.into()).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn another_host_at_the_same_address_is_no_impostor() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machines = [lan.machine(10)?, lan.machine(11)?];
    // Each name has a server of its own, with its own key.
    for name in ["ada", "mary"] {
        let (host, friend) = admit(&machines, name)?;
        finish(host, friend.into()).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_whole_match_is_played_over_ssh() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machines = [lan.machine(10)?, lan.machine(11)?];
    let mut host = host(&machines[0], &[])?;
    let friend = Way::Ssh.join(&machines[1], &mut host, "192.168.1.10").await?;
    finish(host, friend).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_host_is_listed_only_where_it_listens_and_until_it_leaves() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machines = [lan.machine(10)?, lan.machine(11)?, lan.machine(12)?, lan.machine(13)?];
    let mut friend = browse(&machines[0])?;
    let mut loopback = host(&machines[1], &["--name", "hidden1", "--listen", "127.0.0.1:0"])?;
    machines[2].run("ip link add other up type veth peer end; ip link set end up")?;
    machines[2].run("ip addr add 10.0.0.2/24 dev other")?;
    let mut elsewhere = host(&machines[2], &["--name", "hidden2", "--listen", "10.0.0.2:0"])?;
    loopback.expect(&["Invite: "]).await?;
    elsewhere.expect(&["Invite: "]).await?;
    assert_eq!(machines[1].run("ss -Huan")?, "");

    let listed = host(&machines[3], &["--name", "listed"])?;
    friend.expect(&["listed"])?;
    listed.signal("INT").await?;
    friend.until(|text| (!text.contains("listed")).then_some(()))?;
    assert!(!friend.output().contains("hidden"));
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn the_friend_finds_a_host_whose_address_changes() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machines = [lan.machine(10)?, lan.machine(11)?];
    let mut host = host(&machines[0], &[])?;
    let friend = Way::Native.join(&machines[1], &mut host, "192.168.1.10").await?;
    let (mut host, friend) = begin(host, friend).await?;
    lan.renumber(&machines[0], 20)?;
    host.process()?.until_printed("Invite: 192.168.1.20/").await?;
    finish(host, friend).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn the_invite_names_the_interface_with_the_default_route() -> Result<()> {
    let lan = Subnet::new("192.168.1")?;
    let machine = lan.machine(10)?;
    // A public address would win, but for the route. `eth1` has no cable.
    machine.run(
        "ip link add podman0 up type veth peer name vpn; ip link set vpn up
         ip link add eth1 up type veth peer name unplugged
         ip addr add 11.0.1.7/24 dev podman0; ip addr add 11.0.2.7/24 dev eth1
         ip addr add 11.0.3.7/24 dev vpn",
    )?;
    let mut host = host(&machine, &[])?;
    assert!(host.rest_of_line("Invite: ").await?.starts_with("192.168.1.10/"), "{}", host.printed);

    // Without a default route, the one real interface that is connected remains.
    machine
        .run("ip addr flush vpn; ip -4 addr flush eth0; ip addr add 192.168.1.20/24 dev eth0")?;
    line_with(&mut host, "Invite: ", "192.168.1.20/").await.map(drop)
}
