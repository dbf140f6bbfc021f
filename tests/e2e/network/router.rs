//! Port mappings on a real miniupnpd, and routers that give none.

use std::net::{Ipv4Addr, UdpSocket};
use std::time::Instant;

use anyhow::Result;
use ironwake_tests::network::{Machine, Miniupnpd, Protocol, Subnet};
use ironwake_tests::{Process, signal};

use super::players::{Way, begin, finish};
use super::{OUTSIDE, World, host, line_with};
use crate::CLIENT;
use crate::terminals::ENTER;

/// What the router's step says once it is no longer being tried.
async fn verdict(host: &mut Process) -> Result<String> {
    loop {
        let line = host.rest_of_line("Router: ").await?;
        if !line.starts_with("asking") {
            return Ok(line);
        }
    }
}

/// Matches during which the router restarts.
async fn play_through(protocol: Protocol) -> Result<()> {
    for way in Way::BOTH {
        let mut world = World::new()?;
        let service = Miniupnpd::start(&world.home.router, &[protocol])?;
        let mut host = host(&world.host, &["--internet"])?;
        let friend = way.join(&world.friend, &mut host, "11.0.0.2").await?;
        host.until_printed(&format!("Router: opened port 7733 ({protocol})")).await?;
        let (host, friend) = begin(host, friend).await?;

        drop(service);
        world.home.restart_router(&world.internet, OUTSIDE)?;
        let _service = Miniupnpd::start(&world.home.router, &[protocol])?;
        world.home.router.until("nft list ruleset | grep 'dport 7733 dnat'")?;
        finish(host, friend.come_back(&world.friend)?).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn whole_matches_go_through_upnp_and_survive_a_restart() -> Result<()> {
    play_through(Protocol::Upnp).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn whole_matches_go_through_pcp_and_survive_a_restart() -> Result<()> {
    play_through(Protocol::Pcp).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn whole_matches_go_through_nat_pmp_and_survive_a_restart() -> Result<()> {
    play_through(Protocol::NatPmp).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn an_invite_with_an_outside_address_works_from_inside_too() -> Result<()> {
    let world = World::new()?;
    let _service = Miniupnpd::start(&world.home.router, &Protocol::ALL)?;
    let (neighbour, mut host) = (world.home.machine(11)?, host(&world.host, &["--internet"])?);
    // This router, like many, does not let its own network use its outside address.
    let friend = Way::Native.join(&neighbour, &mut host, "192.168.1.10,11.0.0.2/").await?;
    finish(host, friend).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn there_is_one_mapping_and_leaving_releases_it() -> Result<()> {
    let choices = Protocol::ALL.chunks(1).chain([&Protocol::ALL[..]]);
    for (protocols, signal) in choices.zip(["INT", "TERM", "HUP", "INT"]) {
        let world = World::new()?;
        let _service = Miniupnpd::start(&world.home.router, protocols)?;
        let mut host = host(&world.host, &["--internet"])?;
        line_with(&mut host, "Router: ", "opened").await?;
        assert_eq!(Miniupnpd::mappings(&world.home.router)?.len(), 1, "{protocols:?}");
        host.signal(signal).await?;
        host.finish().await?;
        assert_eq!(Miniupnpd::mappings(&world.home.router)?, [""; 0], "{protocols:?}");
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_second_host_in_one_home_gets_another_port() -> Result<()> {
    for protocol in Protocol::ALL {
        let world = World::new()?;
        let _service = Miniupnpd::start(&world.home.router, &[protocol])?;
        let mut first = host(&world.host, &["--internet"])?;
        line_with(&mut first, "Router: ", "opened port 7733").await?;
        let neighbour = world.home.machine(11)?;
        let mut second = host(&neighbour, &["--internet"])?;
        let friend = Way::Native.join(&world.friend, &mut second, "11.0.0.2:").await?;
        begin(second, friend).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_friend_outside_finds_a_host_whose_address_changes_at_the_same_port() -> Result<()> {
    for protocol in Protocol::ALL {
        let mut world = World::new()?;
        let service = Miniupnpd::start(&world.home.router, &[protocol])?;
        let mut host = host(&world.host, &["--internet"])?;
        let friend = Way::Native.join(&world.friend, &mut host, "11.0.0.2").await?;
        let (mut host, friend) = begin(host, friend).await?;
        world.home.renumber(&world.host, 20)?;
        host.process()?.until_printed("Router: your port is still taken").await?;

        // This frees the port, as the end of its lease would two minutes later.
        drop(service);
        world.home.restart_router(&world.internet, OUTSIDE)?;
        let _service = Miniupnpd::start(&world.home.router, &[protocol])?;
        world.home.router.until("nft list ruleset | grep 'dport 7733 dnat.* 192.168.1.20:'")?;
        finish(host, friend).await?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_neighbour_that_answers_as_a_router_is_not_believed() -> Result<()> {
    let world = World::new()?;
    // A second router between the same two networks, to which the host has no route.
    let neighbour = world.home.second_router(&world.internet, 9)?;
    let _service = Miniupnpd::start(&neighbour, &[Protocol::Upnp])?;
    let line = verdict(&mut host(&world.host, &["--internet"])?).await?;
    assert!(line.starts_with("no answer") && Miniupnpd::mappings(&neighbour)?.is_empty(), "{line}");

    let _service = Miniupnpd::start(&world.home.router, &[Protocol::Upnp])?;
    line_with(&mut host(&world.host, &["--internet"])?, "Invite: ", "11.0.0.2").await.map(drop)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn only_the_room_that_was_open_reopens_and_it_can_be_closed() -> Result<()> {
    let world = World::new()?;
    let _service = Miniupnpd::start(&world.home.router, &Protocol::ALL)?;
    let room = |flags| world.host.terminal(&[&[CLIENT, "host", "battleship"][..], flags].concat());
    let (open, closed) = ("opened port", "Press i");
    for (flags, shown) in [
        (&["--internet"][..], open),
        (&[], open),
        (&["--new"], closed),
        (&["--internet"], open),
        (&["--listen", "127.0.0.1:0"], "this machine only"),
    ] {
        let mut host = room(flags)?;
        host.expect(&[shown])?;
        assert_eq!(host.output().contains("Router"), shown == open, "{flags:?}");
        signal(host.id()?, "TERM")?;
        host.finish()?;
    }
    let mut host = room(&["--internet"])?;
    host.expect(&[open])?;
    host.press("i")?;
    host.click("Close the ways in")?;
    host.expect(&[closed])?;
    world.home.router.until("! nft list ruleset | grep dnat").map(drop)
}

/// Answers NAT-PMP's question about the outside address, which miniupnpd hides if it is private.
fn tell_outside_address(router: &Machine, [a, b, c, d]: [u8; 4]) -> Result<impl Future + use<>> {
    answer(router, 5351, move |request| {
        (request == [0, 0]).then(|| vec![0, 128, 0, 0, 0, 0, 0, 1, a, b, c, d])
    })
}

/// Replies to the datagrams that reach `port` on `router`, while the result is polled.
fn answer<F: Fn(&[u8]) -> Option<Vec<u8>>>(
    router: &Machine,
    port: u16,
    reply: F,
) -> Result<impl Future<Output = Result<()>> + use<F>> {
    let socket = router.inside(|| Ok(UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port))?))?;
    socket.join_multicast_v4(&[239, 255, 255, 250].into(), &[192, 168, 1, 1].into())?;
    socket.set_nonblocking(true)?;
    let socket = tokio::net::UdpSocket::from_std(socket)?;
    Ok(async move {
        let mut request = [0; 1500];
        loop {
            let (length, from) = socket.recv_from(&mut request).await?;
            if let Some(reply) = reply(&request[..length]) {
                socket.send_to(&reply, from).await?;
            }
        }
    })
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_carriers_nat_and_a_second_router_are_recognised() -> Result<()> {
    for (outer, outside, reason) in [
        ("100.64.0", [100, 64, 0, 2], "shares one address"),
        ("192.168.0", [192, 168, 0, 2], "behind a second router"),
    ] {
        let outer = Subnet::new(outer)?;
        let home = outer.behind_nat(OUTSIDE, "192.168.1")?;
        let (machine, router) = (home.machine(10)?, tell_outside_address(&home.router, outside)?);
        let mut host = host(&machine, &["--internet"])?;
        tokio::select! {
            line = verdict(&mut host) => assert!(line?.contains(reason), "{}", host.printed),
            _ = router => panic!("the router stopped"),
        }
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn miniupnpd_behind_another_router_gives_no_mapping_and_says_why() -> Result<()> {
    let outer = Subnet::new("192.168.0")?;
    let home = outer.behind_nat(OUTSIDE, "192.168.1")?;
    let (machine, _service) = (home.machine(10)?, Miniupnpd::start(&home.router, &Protocol::ALL)?);
    let mut host = host(&machine, &["--internet"])?;
    line_with(&mut host, "Router: ", "behind another router").await?;
    assert!(Miniupnpd::mappings(&home.router)?.is_empty());
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_public_address_needs_no_router() -> Result<()> {
    let world = World::new()?;
    let rented = world.internet.machine(9)?;
    let mut host = host(&rented, &["--internet"])?;
    assert_eq!(verdict(&mut host).await?, "not needed: this machine has a public address");
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_router_that_talks_nonsense_gives_a_line_and_stops_no_match() -> Result<()> {
    let world = World::new()?;
    let nonsense = |_: &[u8]| Some(b"\x1b[2JHTTP/1.1 200 OK\r\nLOCATION: \xff\r\n\r\n".to_vec());
    for port in [1900, 5351] {
        tokio::spawn(answer(&world.home.router, port, nonsense)?);
    }
    a_line_and_a_match(&world, "no sense").await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_silent_router_gives_a_line_and_stops_no_match() -> Result<()> {
    let world = World::new()?;
    let _service = Miniupnpd::start(&world.home.router, &[])?;
    a_line_and_a_match(&world, "no answer").await
}

async fn a_line_and_a_match(world: &World, reason: &str) -> Result<()> {
    let (neighbour, mut host) = (world.home.machine(11)?, host(&world.host, &["--internet"])?);
    // The first invite does not wait for the verdict.
    let invite = host.rest_of_line("Invite: ").await?;
    let line = verdict(&mut host).await?;
    assert!(line.contains(reason), "{line}");
    let friend = neighbour.start(&[CLIENT, "join", &invite, "--plain"])?;
    finish(host, friend.into()).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn nothing_reaches_the_router_until_the_host_asks() -> Result<()> {
    let world = World::new()?;
    let router = &world.home.router;
    let _service = Miniupnpd::start(router, &Protocol::ALL)?;
    // Counts all TCP and UDP from the host, announcements aside.
    router.run(
        "nft 'add chain inet filter watch { type filter hook prerouting priority raw; }'
         nft add rule inet filter watch udp dport 5353 return
         nft add rule inet filter watch ether saddr 02:00:00:00:00:0a meta l4proto '{tcp,udp}' counter",
    )?;
    let counter = || router.run("nft list chain inet filter watch | grep -o 'packets [0-9]*'");
    let (neighbour, mut quiet) = (world.home.machine(11)?, host(&world.host, &[])?);
    let friend = Way::Native.join(&neighbour, &mut quiet, "192.168.1.10").await?;
    finish(quiet, friend).await?;
    assert_eq!(counter()?, "packets 0\n");

    verdict(&mut host(&world.host, &["--internet"])?).await?;
    assert_ne!(counter()?, "packets 0\n");
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn from_the_menu_an_outside_invite_takes_five_keys() -> Result<()> {
    // What the screen shows before each key. A newcomer has the furthest to go.
    let (down, title) = ("\x1b[B", "Host a friend");
    let keys: [_; 5] =
        [(title, down), (title, down), (title, ENTER), ("Open the room", ENTER), ("Press i", "i")];
    for protocol in Protocol::ALL {
        let world = World::new()?;
        let _service = Miniupnpd::start(&world.home.router, &[protocol])?;
        let mut host = world.host.terminal(&[CLIENT])?;
        for (shown, key) in keys {
            host.expect(&[shown])?;
            host.press(key)?;
        }
        let pressed = Instant::now();
        host.expect(&["192.168.1.10,11.0.0.2/"])?;
        println!("{protocol}: the invite came {:.2?} after the last key", pressed.elapsed());

        host.press("\x03\x03")?;
        assert!(host.finish()?);
        assert_eq!(Miniupnpd::mappings(&world.home.router)?, [""; 0], "{protocol}");
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn a_dedicated_server_opens_a_port_and_releases_it() -> Result<()> {
    let world = World::new()?;
    let _service = Miniupnpd::start(&world.home.router, &Protocol::ALL)?;
    let mut server = world.host.start(&[CLIENT, "serve", "--internet"])?;
    server.expect(&["Router: opened port 7733"]).await?;
    let queue =
        || world.friend.start(&[CLIENT, "join", "11.0.0.2", "--quick", "battleship", "--plain"]);
    finish(queue()?, queue()?.into()).await?;
    server.signal("TERM").await?;
    assert!(server.finish().await?.success());
    assert_eq!(Miniupnpd::mappings(&world.home.router)?, [""; 0]);
    Ok(())
}
