//! Listening for players.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{DEFAULT_PORT, Listen};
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

/// The reason why there is no listener, as one sentence for the host.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListenError {
    /// Another program has the port.
    #[error("Port {0} is in use: stop the program that has it, or choose another with --listen.")]
    PortInUse(u16),
    /// The system refused for another reason.
    #[error("Cannot listen on {0}: {1}. Choose another address with --listen.")]
    Refused(Listen, io::Error),
}

/// Lets players in through `door` until the sender of `stopped` is dropped.
pub(crate) fn open(
    listen: &Listen,
    door: Arc<Door>,
    stopped: watch::Receiver<()>,
) -> Result<SocketAddr, ListenError> {
    let (listener, bound) = bind(listen)?;
    door.set_interface(interface::reachable_address(bound));
    tokio::spawn(accept(listener, door, stopped));
    Ok(bound)
}

/// The listener, and its address with the real port. The defaults are every address, in both
/// families, and the game's port.
pub(crate) fn bind(listen: &Listen) -> Result<(TcpListener, SocketAddr), ListenError> {
    let port = listen.port.unwrap_or(DEFAULT_PORT);
    let at = |ip: IpAddr| bind_address(SocketAddr::new(ip, port));
    let bound = match listen.ip {
        Some(ip) => at(ip),
        None => at(Ipv6Addr::UNSPECIFIED.into()).or_else(|error| match error.kind() {
            io::ErrorKind::AddrInUse => Err(error),
            // IPv6 is switched off.
            _ => at(Ipv4Addr::UNSPECIFIED.into()),
        }),
    };
    bound.map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => ListenError::PortInUse(port),
        _ => ListenError::Refused(listen.or_port(port), error),
    })
}

fn bind_address(address: SocketAddr) -> io::Result<(TcpListener, SocketAddr)> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_port_in_use_is_named_with_the_next_step() {
        let (_holder, taken) = bind(&"127.0.0.1:0".parse().unwrap()).unwrap();
        let error = bind(&taken.to_string().parse().unwrap()).unwrap_err();
        assert!(matches!(error, ListenError::PortInUse(_)));
        assert!(error.to_string().contains("--listen"));
    }
}
