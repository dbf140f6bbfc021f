//! Keeping one tunnel open, and forwarding its visitors.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::time::Duration;

use ironwake_shared::protocol::Address;
use ironwake_shared::reach::Step;
use tokio::io;
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::Tunnel;
use super::protocol::{ClientMessage, Connection, ServerMessage, TunnelError};
use crate::status::Status;

/// A little longer than the server waits for us, so that its reason arrives first.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(4);
const MIN_BACKOFF: Duration = Duration::from_millis(500);
const MAX_BACKOFF: Duration = Duration::from_secs(8);
/// How often to ask for the old port before taking another. At the start, somebody else probably
/// has it. After a drop, the server probably still holds it for us, and friends are waiting on it.
const PORT_TRIES_AT_START: u32 = 3;
const PORT_TRIES_AFTER_DROP: u32 = 10;
/// Each visitor takes two sockets.
const MAX_VISITORS: usize = 256;

pub(super) struct Client {
    tunnel: Tunnel,
    status: Status,
    port_tries: u32,
    /// The last control connection, for which the server may still be holding the port.
    control: Option<Connection>,
    /// Their connections outlive the control connection.
    visitors: JoinSet<Result<(), TunnelError>>,
}

impl Client {
    pub(super) fn new(tunnel: Tunnel, status: Status) -> Self {
        Self {
            tunnel,
            status,
            port_tries: PORT_TRIES_AT_START,
            control: None,
            visitors: JoinSet::new(),
        }
    }

    /// Opens the tunnel, and reopens it whenever it fails.
    pub(super) async fn run(mut self) -> Infallible {
        let mut backoff = MIN_BACKOFF;
        loop {
            let started = Instant::now();
            let Err(error) = self.serve().await;
            if started.elapsed() > MAX_BACKOFF {
                backoff = MIN_BACKOFF;
            }
            let text = format!("{} {error}", self.tunnel.name());
            self.status.update(|status| status.tunnel = Step::Failed(text.into()));
            sleep(backoff).await;
            backoff = MAX_BACKOFF.min(2 * backoff);
        }
    }

    async fn serve(&mut self) -> Result<Infallible, TunnelError> {
        let (control, port) = self.open().await?;
        let control = self.control.insert(control);
        (self.tunnel.port, self.port_tries) = (Some(port), PORT_TRIES_AFTER_DROP);
        let address = Address::parse_with_port(self.tunnel.host.host(), port);
        let address = address.map_err(|_| TunnelError::Unreachable)?;
        let text = format!("open through {}", self.tunnel.name());
        self.status.update(|status| status.tunnel = Step::Open(address, text.into()));

        // The name may stand for several machines, and visitors wait at this one.
        let server = control.0.get_ref().peer_addr()?;
        loop {
            let message = control.receive().await?;
            while self.visitors.try_join_next().is_some() {}
            match message {
                ServerMessage::Connection(id) if self.visitors.len() < MAX_VISITORS => {
                    self.visitors.spawn(forward(self.tunnel.clone(), server, id));
                }
                ServerMessage::Connection(_) | ServerMessage::Heartbeat => {}
                _ => return Err(TunnelError::Nonsense),
            }
        }
    }

    /// Gets the old port, or any other once there is no more hope of that.
    async fn open(&mut self) -> Result<(Connection, u16), TunnelError> {
        match self.listen(self.tunnel.port).await {
            Err(TunnelError::PortInUse) if self.port_tries > 1 => {
                self.port_tries -= 1;
                // The network works again, so now this can get through.
                if let Some(stale) = self.control.take() {
                    stale.reset();
                }
                Err(TunnelError::PortInUse)
            }
            Err(TunnelError::PortInUse | TunnelError::Refused) if self.tunnel.port.is_some() => {
                self.listen(None).await
            }
            result => result,
        }
    }

    async fn listen(&self, port: Option<u16>) -> Result<(Connection, u16), TunnelError> {
        let Tunnel { host, secret, .. } = &self.tunnel;
        let handshake = async {
            let mut control =
                Connection::open((host.host(), host.port()), secret.as_deref()).await?;
            let port = control.listen(port).await?;
            Ok((control, port))
        };
        timeout(HANDSHAKE_TIMEOUT, handshake).await.unwrap_or(Err(TunnelError::Silent))
    }
}

/// Connects the visitor `id`, who waits at `server`, to the local listener.
async fn forward(tunnel: Tunnel, server: SocketAddr, id: String) -> Result<(), TunnelError> {
    let visitor = timeout(HANDSHAKE_TIMEOUT, Connection::open(server, tunnel.secret.as_deref()));
    let mut visitor = visitor.await.unwrap_or(Err(TunnelError::Silent))?;
    visitor.send(ClientMessage::Accept(id)).await?;
    let mut local = TcpStream::connect(tunnel.forward_to).await?;
    local.set_nodelay(true)?;
    let (mut from_visitor, mut to_visitor) = io::split(visitor.0);
    let (mut from_local, mut to_local) = local.split();
    // Either side ends it, so that a visitor whom the listener has dropped cannot keep a place.
    tokio::select! {
        copied = io::copy(&mut from_visitor, &mut to_local) => copied?,
        copied = io::copy(&mut from_local, &mut to_visitor) => copied?,
    };
    Ok(())
}
