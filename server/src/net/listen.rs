//! Listening for players.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use ironwake_shared::Text;
use ironwake_shared::protocol::{Address, DEFAULT_PORT};
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::sync::watch;

use super::wire::Wire;
use super::{Door, interface};
use crate::origin::Origin;

/// Room for everyone coming back at once after a restart. The system may grant less.
const BACKLOG: i32 = 4096;
/// The pause after a failed accept, which usually means that descriptors have run out.
pub(super) const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// Where to listen: one address of this machine, or all of them in both families.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Listen {
    ip: Option<IpAddr>,
    port: u16,
}

/// The reason why there is no listener, as one sentence for the host.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListenError {
    /// The text names no place to listen.
    #[error("\"{0}\" is not an address to listen on: give PORT, IP or IP:PORT.")]
    Unreadable(Text),
    /// Another program has the port.
    #[error("Port {0} is in use: stop the program that has it, or choose another with --listen.")]
    PortInUse(u16),
    /// The system refused for another reason.
    #[error("Cannot listen on {0}: {1}. Choose another address with --listen.")]
    Refused(Listen, io::Error),
}

impl Listen {
    /// Every address of this machine, on `port`; 0 takes any free one.
    pub fn on_port(port: u16) -> Self {
        Self { ip: None, port }
    }

    /// The address `ip` of this machine, or else all of them, on `port`.
    pub fn new(ip: Option<IpAddr>, port: u16) -> Self {
        Self { ip, port }
    }

    /// The one address that was asked for, if any.
    pub fn ip(&self) -> Option<IpAddr> {
        self.ip
    }

    /// The port that was asked for.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The best address at which others can reach a listener that is bound to `bound`.
    pub fn reachable(bound: SocketAddr) -> Address {
        interface::address_of(bound)
    }

    /// Lets players in through `door` until the sender of `stopped` is dropped.
    pub(crate) fn open(
        &self,
        door: Arc<Door>,
        stopped: watch::Receiver<()>,
    ) -> Result<SocketAddr, ListenError> {
        let (listener, bound) = self.bind()?;
        door.set_interface(interface::address_of(bound));
        tokio::spawn(accept(listener, door, stopped));
        Ok(bound)
    }

    /// The listener, and its address with the real port.
    pub(crate) fn bind(&self) -> Result<(TcpListener, SocketAddr), ListenError> {
        let at = |ip: IpAddr| bind(SocketAddr::new(ip, self.port));
        let bound = match self.ip {
            Some(ip) => at(ip),
            None => at(Ipv6Addr::UNSPECIFIED.into()).or_else(|error| match error.kind() {
                io::ErrorKind::AddrInUse => Err(error),
                // IPv6 is switched off.
                _ => at(Ipv4Addr::UNSPECIFIED.into()),
            }),
        };
        bound.map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse => ListenError::PortInUse(self.port),
            _ => ListenError::Refused(*self, error),
        })
    }
}

fn bind(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // A restart must get its port back at once. On Windows this option would share it instead.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    let listener = TcpListener::from_std(socket.into())?;
    let bound = listener.local_addr()?;
    Ok((listener, bound))
}

async fn accept(listener: TcpListener, door: Arc<Door>, mut stopped: watch::Receiver<()>) {
    let mut failing = false;
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = stopped.changed() => return,
        };
        match accepted {
            Ok((stream, peer)) => {
                failing = false;
                if stream.set_nodelay(true).is_ok() {
                    door.admit(Wire(stream), Origin::network(peer.ip()));
                }
                // An evicted connection must close before the next takes a descriptor.
                tokio::task::yield_now().await;
            }
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept connections");
                }
                tokio::time::sleep(ACCEPT_BACKOFF).await;
            }
        }
    }
}

impl Default for Listen {
    fn default() -> Self {
        Self::on_port(DEFAULT_PORT)
    }
}

impl FromStr for Listen {
    type Err = ListenError;

    /// Reads `PORT`, `:PORT`, `IP` or `IP:PORT`, where `localhost` stands for 127.0.0.1.
    fn from_str(typed: &str) -> Result<Self, ListenError> {
        let text = typed.trim().to_lowercase().replace("localhost", "127.0.0.1");
        if let Ok(port) = text.strip_prefix(':').unwrap_or(&text).parse() {
            Ok(Self::on_port(port))
        } else if let Ok(address) = text.parse::<SocketAddr>() {
            Ok(Self { ip: Some(address.ip()), port: address.port() })
        } else if let Ok(ip) = text.trim_matches(['[', ']']).parse() {
            Ok(Self { ip: Some(ip), port: DEFAULT_PORT })
        } else {
            Err(ListenError::Unreadable(Text::excerpt(typed)))
        }
    }
}

impl TryFrom<String> for Listen {
    type Error = ListenError;

    fn try_from(text: String) -> Result<Self, ListenError> {
        text.parse()
    }
}

impl From<Listen> for String {
    fn from(listen: Listen) -> Self {
        listen.to_string()
    }
}

impl fmt::Display for Listen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.ip {
            Some(ip) => SocketAddr::new(ip, self.port).fmt(f),
            None => write!(f, ":{}", self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read_and_written_back() {
        for (typed, shown) in [
            ("9000", ":9000"),
            (":0", ":0"),
            ("LocalHost:0", "127.0.0.1:0"),
            ("0.0.0.0", "0.0.0.0:7733"),
            ("::1", "[::1]:7733"),
            ("[::]:1", "[::]:1"),
        ] {
            assert_eq!(typed.parse::<Listen>().unwrap().to_string(), shown);
        }
        assert!("sea.example:1".parse::<Listen>().is_err());
    }

    #[tokio::test]
    async fn a_port_in_use_is_named_with_the_next_step() {
        let (_holder, taken) = "127.0.0.1:0".parse::<Listen>().unwrap().bind().unwrap();
        let error = taken.to_string().parse::<Listen>().unwrap().bind().unwrap_err();
        assert!(matches!(error, ListenError::PortInUse(_)));
        assert!(error.to_string().contains("--listen"));
    }
}
