//! Several protocols on one port, told apart by their first bytes.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use ironwake_shared::protocol::{PeerAddress, Preamble};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::connection::GOODBYE_LIMIT;
use super::connection_limiter::{Permit, Task};
use super::listener::Handler;

/// How long a peer says nothing before it is taken to wait for us, as `ssh-keyscan` does.
const SILENCE: Duration = Duration::from_secs(2);
/// The first pause before another look at an opening that is not whole. Each is twice the last.
const FIRST_PAUSE: Duration = Duration::from_millis(5);

/// What a peer may speak on the server's port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    /// The game's own, which the server answers itself.
    Native,
    /// SSH.
    Ssh,
    /// HTTP/1, and so WebSocket.
    Http,
    /// TLS, with HTTP inside.
    Https,
}

const OPENINGS: [(&[u8], Protocol); 10] = [
    (Preamble::MAGIC, Protocol::Native),
    (b"SSH-", Protocol::Ssh),
    (b"\x16\x03", Protocol::Https),
    (b"GET ", Protocol::Http),
    (b"HEAD ", Protocol::Http),
    (b"POST ", Protocol::Http),
    (b"PUT ", Protocol::Http),
    (b"PATCH ", Protocol::Http),
    (b"DELETE ", Protocol::Http),
    (b"OPTIONS ", Protocol::Http),
];
const LONGEST_OPENING: usize = 8;

impl Protocol {
    /// What a connection that begins with `first` may speak, and how many bytes settle that.
    pub fn suggested_by(first: &[u8]) -> Option<(Self, usize)> {
        let fits =
            |(opening, _): &&(&[u8], _)| first.starts_with(opening) || opening.starts_with(first);
        OPENINGS.iter().find(fits).map(|&(opening, protocol)| (protocol, opening.len()))
    }
}

/// Passes each connection, with nothing read from it, to the handler of its protocol. Any other
/// connection is closed.
pub(crate) struct Router {
    handlers: RwLock<HashMap<Protocol, Arc<dyn Handler>>>,
    /// The time for an opening to arrive.
    limit: Duration,
}

impl Router {
    pub(crate) fn new(limit: Duration) -> Self {
        Self { handlers: RwLock::default(), limit }
    }

    pub(crate) fn set(&self, protocol: Protocol, handler: Option<Arc<dyn Handler>>) {
        let mut handlers = self.handlers.write().unwrap_or_else(PoisonError::into_inner);
        match handler {
            Some(handler) => handlers.insert(protocol, handler),
            None => handlers.remove(&protocol),
        };
    }

    fn get(&self, protocol: Protocol) -> Option<Arc<dyn Handler>> {
        self.handlers.read().unwrap_or_else(PoisonError::into_inner).get(&protocol).cloned()
    }

    async fn choose(&self, stream: &TcpStream, limit: Duration) -> Option<Arc<dyn Handler>> {
        if let Some(ssh) = self.get(Protocol::Ssh)
            && timeout(SILENCE, stream.peek(&mut [0])).await.is_err()
        {
            return Some(ssh);
        }
        self.get(timeout(limit, detect(stream)).await.ok()??)
    }
}

impl Handler for Router {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        Box::pin(async move {
            match self.choose(&stream, self.limit).await {
                Some(handler) => handler.serve(stream, peer, permit).await,
                None => tracing::debug!(origin = %peer, "no protocol that this port answers"),
            }
        })
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(async move {
            if let Some(handler) = self.choose(&stream, GOODBYE_LIMIT).await {
                handler.refuse(stream, reason).await;
            }
        })
    }
}

/// Waits until the first bytes are a whole opening, or can no longer become one.
async fn detect(stream: &TcpStream) -> Option<Protocol> {
    let (mut buffer, mut pause) = ([0; LONGEST_OPENING], FIRST_PAUSE);
    loop {
        let length = stream.peek(&mut buffer).await.ok().filter(|&length| length > 0)?;
        let (protocol, needed) = Protocol::suggested_by(&buffer[..length])?;
        if length >= needed {
            return Some(protocol);
        }
        // A peek returns at once while any byte is unread, so it cannot wait for the next.
        sleep(pause).await;
        pause *= 2;
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;
    use tokio::net::TcpListener;

    use super::*;

    async fn socket_pair() -> (TcpStream, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let theirs = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        theirs.set_nodelay(true).unwrap();
        (listener.accept().await.unwrap().0, theirs)
    }

    #[tokio::test]
    async fn an_opening_that_comes_byte_by_byte_counts_only_once_it_is_whole() {
        for (opening, protocol) in OPENINGS {
            let (ours, mut theirs) = socket_pair().await;
            let mut detected = std::pin::pin!(detect(&ours));
            for &byte in opening {
                assert!(timeout(FIRST_PAUSE, &mut detected).await.is_err());
                theirs.write_u8(byte).await.unwrap();
            }
            assert_eq!(detected.await, Some(protocol));
        }
    }

    #[tokio::test]
    async fn anything_else_is_no_protocol() {
        for bytes in [&b"\x16\x01"[..], b"IRONWOOD", b"SSL", b"GETS", b"get ", b""] {
            let (ours, mut theirs) = socket_pair().await;
            theirs.write_all(bytes).await.unwrap();
            theirs.shutdown().await.unwrap();
            assert_eq!(detect(&ours).await, None, "{bytes:?}");
        }
    }
}
