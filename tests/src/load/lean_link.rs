//! A connection that behaves as the client's link does, with no task or queue of its own.
//!
//! Ten thousand real links would cost this process more than the server, and their queues would
//! be measured as its delay.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use ironwake_connection::Transport;
use ironwake_connection::link::{self, LinkError, LinkEvent, ServerInfo};
use ironwake_shared::protocol::frame::{self, Decoder};
use ironwake_shared::protocol::{ClientMessage, HEARTBEAT, ServerMessage};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};

use crate::PATIENCE;
use crate::metered::Traffic;
use crate::peer::{Peer, Stream};

type Attempt = Pin<Box<dyn Future<Output = Result<(Peer, ServerInfo)>> + Send>>;

pub(super) struct LeanLink {
    dialer: Dialer,
    state: State,
    /// Attempts that have failed since it was last connected.
    failures: u32,
}

#[derive(Clone)]
pub(super) struct Dialer {
    pub(super) server: SocketAddr,
    pub(super) name: String,
    pub(super) traffic: Arc<Traffic>,
}

enum State {
    Dialling(Attempt),
    Up(Connection),
}

struct Connection {
    stream: Box<dyn Stream>,
    decoder: Decoder,
    unsent: Vec<u8>,
    last_sent: Instant,
    last_received: Instant,
    heartbeat_timer: Pin<Box<Sleep>>,
}

impl LeanLink {
    pub(super) fn open(dialer: Dialer) -> Self {
        Self { state: dialer.clone().dial_after(Duration::ZERO), dialer, failures: 0 }
    }

    /// Closes the connection and opens another.
    pub(super) fn reconnect(&mut self) {
        self.state = self.dialer.clone().dial_after(Duration::ZERO);
    }
}

impl Transport for LeanLink {
    /// The message leaves when the link is next polled.
    fn send(&mut self, message: ClientMessage) {
        if let State::Up(connection) = &mut self.state {
            frame::append(&mut connection.unsent, &message);
        }
    }

    async fn next(&mut self) -> LinkEvent {
        match &mut self.state {
            State::Up(connection) => {
                if let Ok(message) = connection.next().await {
                    return LinkEvent::Message(message);
                }
            }
            State::Dialling(attempt) => {
                if let Ok((peer, server_info)) = attempt.await {
                    (self.state, self.failures) = (State::Up(Connection::new(peer)), 0);
                    return LinkEvent::Up(server_info);
                }
            }
        }
        self.failures += 1;
        let retry_in = link::retry_wait(self.failures);
        self.state = self.dialer.clone().dial_after(retry_in);
        LinkEvent::Down { cause: LinkError::Lost, attempt: self.failures, retry_in }
    }
}

impl Dialer {
    fn dial_after(self, wait: Duration) -> State {
        State::Dialling(Box::pin(async move {
            sleep(wait).await;
            let stream = timeout(PATIENCE, TcpStream::connect(self.server)).await??;
            stream.set_nodelay(true)?;
            let (peer, welcome) =
                Peer::log_in_with(self.traffic.meter(stream), &self.name, None).await?;
            let server_info = ServerInfo { welcome, key: peer.key, address: None, ssh: None };
            Ok((peer, server_info))
        }))
    }
}

impl Connection {
    fn new(Peer { stream, decoder, .. }: Peer) -> Self {
        let (now, heartbeat_timer) = (Instant::now(), Box::pin(sleep(HEARTBEAT)));
        Self {
            stream,
            decoder,
            unsent: Vec::new(),
            last_sent: now,
            last_received: now,
            heartbeat_timer,
        }
    }

    async fn next(&mut self) -> Result<ServerMessage> {
        loop {
            while !self.unsent.is_empty() {
                let sent = self.stream.write(&self.unsent).await?;
                self.unsent.drain(..sent);
                self.last_sent = Instant::now();
            }
            match self.decoder.poll()? {
                Some(ServerMessage::Pong) => continue,
                Some(ServerMessage::Goodbye(goodbye)) => bail!(goodbye),
                Some(message) => return Ok(message),
                None => {}
            }
            tokio::select! {
                biased;
                bytes = self.stream.fill_buf() => {
                    let bytes @ [_, ..] = bytes? else { bail!("closed") };
                    let length = bytes.len();
                    self.decoder.push(bytes);
                    self.stream.consume(length);
                    self.last_received = Instant::now();
                }
                () = &mut self.heartbeat_timer => self.ping_if_due(),
            }
        }
    }

    fn ping_if_due(&mut self) {
        let (now, mut due) = (Instant::now(), self.last_sent.min(self.last_received) + HEARTBEAT);
        if due <= now {
            frame::append(&mut self.unsent, &ClientMessage::Ping);
            due = now + HEARTBEAT;
        }
        self.heartbeat_timer.as_mut().reset(due);
    }
}
