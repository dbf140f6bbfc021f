//! The lines that say how to join a dedicated server.

use ironwake_gateway::websocket;
use ironwake_shared::protocol::{Address, AddressList, Pin, Reach, Web, join_command};

use super::options::{Options, Protocol};
use crate::gateway::{bot_url, ssh_command};

/// All that those lines depend on, except for the addresses of the main port.
pub(super) struct Directions {
    pub(super) options: Options,
    pub(super) pin: Pin,
    /// The main port at this machine's own address, whatever is advertised.
    pub(super) own_address: Address,
    pub(super) web: Option<Web>,
    pub(super) ssh_port: Option<Address>,
    pub(super) bot_port: Option<Address>,
}

impl Directions {
    /// A line for the game, and one for each address of ssh and of bots, which take one at a time.
    pub(super) fn lines(&self, addresses: &AddressList) -> Vec<String> {
        let answering = |protocol| addresses.iter().filter(move |_| self.options.answers(protocol));
        let mut lines =
            Vec::from_iter(self.options.answers(Protocol::Native).then(|| self.join(addresses)));
        let links = self.web.iter().flat_map(|web| addresses.iter().map(|it| web.link(it, None)));
        lines.extend(links.map(|link| format!("In a browser: {link}")));
        lines.dedup();
        let ssh = answering(Protocol::Ssh).chain(&self.ssh_port);
        lines.extend(ssh.map(|address| format!("Over ssh: {}", ssh_command(address))));

        let mut bots = Vec::from_iter(answering(Protocol::Websocket));
        if let Some(web) = self.web.as_ref().filter(|&web| *web != Web::Http) {
            let url = |it| web.link(it, None).replacen("http", "ws", 1) + &websocket::PATH[1..];
            lines.extend(bots.drain(..).map(|it| format!("Bots connect to: {}", url(it))));
            lines.dedup();
        }
        if !bots.is_empty() && !self.options.public_websocket {
            bots.push(&self.own_address);
            bots = Vec::from_iter(bots.into_iter().find(|it| it.reach() != Reach::Anywhere));
            lines.extend(bots.is_empty().then(|| NO_PUBLIC_BOTS.to_owned()));
        }
        let bots = bots.into_iter().chain(&self.bot_port);
        lines.extend(bots.map(|it| format!("Bots connect to: {}", bot_url(it, it.port()))));
        lines
    }

    fn join(&self, addresses: &AddressList) -> String {
        let mut command = join_command(addresses);
        // Only the pin tells this server from another at one of several addresses.
        if addresses.iter().len() > 1 {
            command += &format!(" --pin {}", self.pin);
        }
        let caveat = addresses.reach().caveat().map(|caveat| format!(" ({caveat})"));
        format!("Join with: {command}{}", caveat.unwrap_or_default())
    }
}

const NO_PUBLIC_BOTS: &str = "Bots: only from private networks, unless you pass --public-websocket";

#[cfg(test)]
mod tests {
    use ironwake_shared::protocol::Fingerprint;

    use super::*;

    fn lines(own_address: &str, addresses: &str, public_websocket: bool) -> Vec<String> {
        let directions = Directions {
            options: Options { public_websocket, ..Options::default() },
            pin: Fingerprint([0; 32]).pin(),
            own_address: own_address.parse().unwrap(),
            web: None,
            ssh_port: None,
            bot_port: None,
        };
        directions.lines(&addresses.parse().unwrap())
    }

    #[test]
    fn several_addresses_make_one_pinned_command_and_an_ssh_line_each() {
        let expected = [
            "Join with: ironwake join \"10.0.0.2,sea.example:9\" --pin 0000000000000000",
            "Over ssh: ssh -p 7733 10.0.0.2 (same network only)",
            "Over ssh: ssh -p 9 sea.example",
            "Bots connect to: ws://10.0.0.2:7733/echo (same network only)",
        ];
        assert_eq!(lines("10.0.0.2", "10.0.0.2,sea.example:9", false), expected);
    }

    #[test]
    fn bots_are_given_only_an_address_that_will_serve_them() {
        for (own_address, is_public, expected) in [
            ("10.0.0.2", false, "ws://10.0.0.2:7733/echo"),
            ("10.0.0.2", true, "ws://sea.example:7733/echo"),
            ("203.0.113.9", false, NO_PUBLIC_BOTS),
        ] {
            let lines = lines(own_address, "sea.example", is_public);
            assert!(lines.len() == 3 && lines[2].contains(expected), "{lines:?}");
        }
    }
}
