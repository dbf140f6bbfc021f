//! Every way for a friend to join a room, and the message that tells them.

use std::fmt;

use ironwake_shared::protocol::{Address, Code, Invite, Reach, join_command};

use crate::link::ServerInfo;

/// The ways into one room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// For a friend who has Ironwake.
    pub invite: Invite,
    /// For one who has only a browser. The likeliest to work is first.
    pub links: Vec<String>,
    /// For one who has only ssh, which takes one address at a time. The likeliest to work is first.
    pub ssh: Vec<SshLine>,
    /// The fingerprint that their ssh shows the first time.
    pub host_key: Option<String>,
}

impl Invitation {
    pub(super) fn new(server_info: &ServerInfo, code: Code) -> Option<Self> {
        let ServerInfo { welcome, key, address, ssh } = server_info;
        let server = welcome.invite_addresses(address.as_ref())?;
        let mut addresses = Vec::new();
        if let Some(ssh) = ssh {
            // The game's port stands in for a separate one only where that is not known to reach.
            let is_needed = |it: &&Address| {
                ssh.shares_game_port
                    && ssh.separate.as_ref().is_none_or(|own| own.reach() < it.reach())
            };
            addresses.extend(server.iter().filter(is_needed).chain(&ssh.separate).cloned());
        }
        let mut links = Vec::new();
        if let Some(web) = &welcome.web {
            // No browser takes an IPv6 zone.
            let usable = server.iter().filter(|it| !it.host().contains('%')).cloned().collect();
            links.extend(likeliest_first(usable).map(|it| web.link(&it, Some(code))));
            links.dedup();
        }
        let lines = likeliest_first(addresses).map(|gateway| SshLine { gateway, room: Some(code) });
        Some(Self {
            invite: Invite { server, code, pin: Some(key.pin()) },
            links,
            ssh: lines.collect(),
            host_key: ssh.as_ref().map(|ssh| ssh.fingerprint.clone()),
        })
    }

    /// A message that is ready to send. The invite ends it, so that a terminal which pastes it as
    /// keystrokes has none left over for the room.
    pub fn message(&self, game: &str) -> String {
        let mut lines = vec![format!("Play {game} with me!")];
        if !self.links.is_empty() {
            let which = if self.links.len() > 1 { " one of these" } else { "" };
            lines.push(format!("In a browser, open{which}:"));
            lines.extend(self.links.iter().cloned());
        }
        if !self.ssh.is_empty() {
            let which = if self.ssh.len() > 1 { " one of these" } else { "" };
            lines.push(format!("With nothing installed, run{which}:"));
        }
        for line in &self.ssh {
            let is_odd = line.gateway.reach() < self.invite.server.reach();
            lines.extend(is_odd.then(|| "On my own network:".to_owned()));
            lines.push(line.to_string());
        }
        let caveat = self.invite.server.reach().caveat().map(|caveat| format!(" ({caveat})"));
        lines.push(format!("With Ironwake, run{}:", caveat.unwrap_or_default()));
        lines.push(join_command(&self.invite));
        lines.join("\n")
    }
}

/// A tunnel, which comes last, was added because the others failed. Many friends lack IPv6.
fn likeliest_first(mut addresses: Vec<Address>) -> impl Iterator<Item = Address> {
    addresses.reverse();
    addresses.sort_by_key(|it| (it.reach() != Reach::Anywhere, it.host().contains(':')));
    addresses.into_iter()
}

/// `ssh -p PORT [CODE@]HOST`, ready for any shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SshLine {
    /// Where the gateway listens.
    pub gateway: Address,
    /// The room to land in, rather than the lobby.
    pub room: Option<Code>,
}

impl fmt::Display for SshLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ssh -p {} ", self.gateway.port())?;
        if let Some(code) = self.room {
            write!(f, "{code}@")?;
        }
        f.write_str(self.gateway.host())
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::protocol::{Fingerprint, Web, Welcome};

    use super::*;
    use crate::link::SshEndpoint;

    fn invitation(advertised: &str, separate: Option<&str>) -> Invitation {
        let separate = separate.map(|it| it.parse().unwrap());
        let ssh = Some(SshEndpoint { separate, shares_game_port: true, fingerprint: "k".into() });
        let welcome = Welcome {
            advertised: advertised.parse().ok(),
            web: Some(Web::Http),
            ..Welcome::default()
        };
        let info = ServerInfo { welcome, key: Fingerprint([0; 32]), address: None, ssh };
        Invitation::new(&info, "K7Q2MX".parse().unwrap()).unwrap()
    }

    #[test]
    fn the_message_has_each_way_in_and_reads_back_as_the_invite() {
        let invitation = invitation("10.0.0.2,[2001:db8::1],sea.example:9", None);
        let message = invitation.message("Battleship");
        let expected = [
            "Play Battleship with me!",
            "In a browser, open one of these:",
            "http://sea.example:9/K7Q2MX",
            "http://[2001:db8::1]:7733/K7Q2MX",
            "http://10.0.0.2:7733/K7Q2MX",
            "With nothing installed, run one of these:",
            "ssh -p 9 K7Q2MX@sea.example",
            "ssh -p 7733 K7Q2MX@2001:db8::1",
            "On my own network:",
            "ssh -p 7733 K7Q2MX@10.0.0.2",
            "With Ironwake, run:",
            "ironwake join \"10.0.0.2,[2001:db8::1],sea.example:9/K7Q2MX/0000000000000000\"",
        ];
        assert_eq!(Vec::from_iter(message.lines()), expected);
        assert_eq!(message.parse(), Ok(invitation.invite));
    }

    #[test]
    fn a_separate_ssh_port_is_named_as_far_as_it_reaches() {
        let lines = invitation("10.0.0.2,sea.example", Some("10.0.0.2:7722")).ssh;
        let gateways = Vec::from_iter(lines.iter().map(|line| line.gateway.to_string()));
        assert_eq!(gateways, ["sea.example", "10.0.0.2:7722"]);
    }
}
