//! A public IPv6 address, behind routers that map nothing.

use anyhow::Result;

use super::players::{Way, finish};
use super::{World, host};

/// Gives the homes `2001:db8:1::/64` and `2001:db8:2::/64`, and routes between them.
fn add_ipv6(world: &World) -> Result<()> {
    let homes = [(&world.home, &world.host, 1, 2), (&world.friends_home, &world.friend, 2, 1)];
    for (home, machine, own, other) in homes {
        home.router.run(&format!(
            "ip addr add 2001:db8::{own}/64 dev wan; ip addr add 2001:db8:{own}::1/64 dev lan
             ip route add default via 2001:db8::{other}"
        ))?;
        machine.run(&format!(
            "ip addr add 2001:db8:{own}::10/64 dev eth0; ip route add default via 2001:db8:{own}::1"
        ))?;
    }
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs root and network namespaces"]
async fn whole_matches_are_played_over_ipv6() -> Result<()> {
    for way in Way::BOTH {
        let world = World::new()?;
        add_ipv6(&world)?;
        let mut host = host(&world.host, &["--internet"])?;
        let friend = way.join(&world.friend, &mut host, "2001:db8:1::10").await?;
        finish(host, friend).await?;
    }
    Ok(())
}
