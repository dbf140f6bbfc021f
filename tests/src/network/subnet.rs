//! A switch, its router and the cables to them.

use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;

use super::Machine;

/// A home router's rules: nothing comes in by IPv4 unless it was asked for or mapped. The empty
/// chains are miniupnpd's.
const NAT: &str = "nft -f - <<END
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain prerouting {
        type nat hook prerouting priority dstnat
        jump prerouting_miniupnpd
    }
    chain postrouting {
        type nat hook postrouting priority srcnat
        oifname wan meta nfproto ipv4 masquerade
    }
    chain input {
        type filter hook input priority filter
        iifname wan meta nfproto ipv4 ct state new drop
    }
    chain forward {
        type filter hook forward priority filter; policy drop
        iifname lan accept
        meta nfproto ipv6 accept
        ct state established,related accept
        jump miniupnpd
    }
}
END";

/// The network `PREFIX.0/24`, whose router is `PREFIX.1`.
pub struct Subnet {
    /// Its interfaces are `lan` and, unless this is the internet, `wan`.
    pub router: Machine,
    switch: Machine,
    prefix: &'static str,
}

impl Subnet {
    /// `11.0.0.0/24`, since miniupnpd refuses the ranges that are reserved for examples.
    pub fn internet() -> Result<Self> {
        Self::new("11.0.0")
    }

    /// A network with no way out.
    pub fn new(prefix: &'static str) -> Result<Self> {
        let subnet = Self { router: Machine::new()?, switch: Machine::new()?, prefix };
        subnet.switch.run("ip link add switch up type bridge mcast_snooping 0")?;
        subnet.plug(&subnet.router, "lan", 1)?;
        Ok(subnet)
    }

    /// A network behind NAT, whose router has the address `number` on this one.
    pub fn behind_nat(&self, number: u8, prefix: &'static str) -> Result<Self> {
        let home = Self::new(prefix)?;
        self.connect_router(&home.router, number)?;
        Ok(home)
    }

    /// A machine with the address `number` on `eth0`, and a default route.
    pub fn machine(&self, number: u8) -> Result<Machine> {
        let machine = Machine::new()?;
        self.plug(&machine, "eth0", number)?;
        self.route(&machine)?;
        Ok(machine)
    }

    /// Another way out to `outer`, with the address `number` on both networks.
    pub fn second_router(&self, outer: &Self, number: u8) -> Result<Machine> {
        let router = Machine::new()?;
        self.plug(&router, "lan", number)?;
        outer.connect_router(&router, number).map(|()| router)
    }

    /// Gives `machine` the address `number` in place of its own.
    pub fn renumber(&self, machine: &Machine, number: u8) -> Result<()> {
        let prefix = self.prefix;
        machine
            .run(&format!("ip -4 addr flush eth0; ip addr add {prefix}.{number}/24 dev eth0"))?;
        self.route(machine)
    }

    /// Replaces the router with one that knows no mapping and no connection.
    pub fn restart_router(&mut self, outer: &Self, number: u8) -> Result<()> {
        self.router.run("ip link del lan; ip link del wan")?;
        self.router = Machine::new()?;
        self.plug(&self.router, "lan", 1)?;
        outer.connect_router(&self.router, number)
    }

    fn connect_router(&self, router: &Machine, number: u8) -> Result<()> {
        router.run("sysctl net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1")?;
        router.run(NAT)?;
        self.plug(router, "wan", number)?;
        self.route(router)
    }

    fn route(&self, machine: &Machine) -> Result<()> {
        machine.run(&format!("ip route add default via {}.1", self.prefix)).map(drop)
    }

    fn plug(&self, machine: &Machine, interface: &str, number: u8) -> Result<()> {
        static PORTS: AtomicU32 = AtomicU32::new(0);
        let (port, id, prefix) = (PORTS.fetch_add(1, Ordering::Relaxed), machine.id(), self.prefix);
        // A restarted router keeps its hardware address.
        let peer = format!("name {interface} address 02:00:00:00:00:{number:02x} netns {id}");
        self.switch
            .run(&format!("ip link add port{port} up master switch type veth peer {peer}"))?;
        machine.run(&format!(
            "ip addr add {prefix}.{number}/24 dev {interface}; ip link set {interface} up"
        ))?;
        machine.until(&format!("ip link show {interface} | grep 'state UP'"))?;
        self.switch.until(&format!("bridge link show dev port{port} | grep forwarding")).map(drop)
    }
}
