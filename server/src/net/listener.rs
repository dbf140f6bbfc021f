//! The one accept loop, for the game's port, the gateways and the metrics.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::{DEFAULT_PORT, Listen, PeerAddress};
use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;

use super::connection_limiter::{ConnectionLimiter, Permit, Task};
use crate::config::ConnectionLimits;
use crate::origin::Origin;

/// Room for everyone coming back at once after a restart. The system may grant less.
const BACKLOG: i32 = 4096;
/// The pause after a failed accept, which usually means that descriptors have run out.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// The reason why there is no listener. It displays as advice about `--listen`.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.advice("--listen"))]
pub struct ListenError {
    at: Listen,
    cause: io::Error,
}

impl ListenError {
    /// One sentence for a host who chooses the address with `flag`.
    pub fn advice(&self, flag: &str) -> String {
        let Self { at, cause } = self;
        match at.port {
            Some(port) if cause.kind() == io::ErrorKind::AddrInUse => format!(
                "Port {port} is in use: stop the program that has it, or choose another with {flag}."
            ),
            _ => format!("Cannot listen on {at}: {cause}. Choose another address with {flag}."),
        }
    }
}

/// Speaks a protocol on the connections that a listener accepts.
pub trait Handler: Send + Sync + 'static {
    /// Serves a connection. Until its `permit` is logged in, the task may be dropped for a newer one.
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task;

    /// Tells a peer that is past a limit the `reason`, and hangs up within a few seconds.
    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task;
}

/// A bound port that counts its connections, in all and for each address. It knows no protocol.
pub struct LimitedListener {
    listener: TcpListener,
    address: SocketAddr,
    limiter: ConnectionLimiter,
    is_for_tunnel: bool,
}

impl LimitedListener {
    /// Binds a gateway's port. Each connection is allowed a second descriptor, to reach the server.
    pub fn open(at: &Listen, limits: ConnectionLimits) -> Result<Self, ListenError> {
        Self::with_limiter(at, ConnectionLimiter::new(limits, 2))
    }

    pub(crate) fn with_limiter(
        at: &Listen,
        limiter: ConnectionLimiter,
    ) -> Result<Self, ListenError> {
        bind(at).map(|(listener, address)| Self {
            listener,
            address,
            limiter,
            is_for_tunnel: false,
        })
    }

    /// Binds a free port on loopback, whose peers all count as [`PeerAddress::Tunnel`].
    pub(crate) fn for_tunnel(limiter: ConnectionLimiter) -> Result<Self, ListenError> {
        let at = Listen { ip: Some(Ipv4Addr::LOCALHOST.into()), port: Some(0) };
        Ok(Self { is_for_tunnel: true, ..Self::with_limiter(&at, limiter)? })
    }

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Gives each connection a task of its own, in which `handler` serves or refuses it.
    ///
    /// Once `stop` is ready, closes the port and waits for those tasks. Dropping the future ends
    /// them at once.
    pub async fn serve(self, handler: Arc<dyn Handler>, stop: impl Future) {
        let (mut tasks, mut stop, mut is_failing) = (JoinSet::new(), pin!(stop), false);
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                Some(_) = tasks.join_next() => continue,
                _ = &mut stop => break,
            };
            let was_failing = std::mem::replace(&mut is_failing, accepted.is_err());
            match accepted {
                Ok((stream, peer)) => {
                    // This fails only on a broken connection, which its task finds out.
                    let _ = stream.set_nodelay(true);
                    let peer =
                        if self.is_for_tunnel { PeerAddress::Tunnel } else { peer.ip().into() };
                    tasks.extend(self.limiter.admit(
                        stream,
                        Origin::Network(peer),
                        |stream, permit| Arc::clone(&handler).serve(stream, peer, permit),
                        |stream, reason| Arc::clone(&handler).refuse(stream, reason),
                    ));
                    // An evicted connection must close before the next takes a descriptor.
                    tokio::task::yield_now().await;
                }
                Err(error) => {
                    if !was_failing {
                        tracing::warn!(%error, "cannot accept connections");
                    }
                    tokio::time::sleep(ACCEPT_BACKOFF).await;
                }
            }
        }
        drop(self.listener);
        while tasks.join_next().await.is_some() {}
    }
}

/// The listener, and its address with the real port. The defaults are every address, in both
/// families, and the game's port.
fn bind(listen: &Listen) -> Result<(TcpListener, SocketAddr), ListenError> {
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
    bound.map_err(|cause| ListenError { at: listen.or_port(port), cause })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_port_in_use_is_named_with_the_next_step() {
        let (_holder, taken) = bind(&"127.0.0.1:0".parse().unwrap()).unwrap();
        let error = bind(&taken.to_string().parse().unwrap()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("Port {} is in use", taken.port())));
        assert!(error.to_string().contains("--listen"));
        assert!(error.advice("--ssh").ends_with("with --ssh."));
    }
}
