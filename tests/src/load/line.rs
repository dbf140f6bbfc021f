//! A connection that behaves as the client's link does, with no task or queue of its own.
//!
//! Ten thousand real links would cost this process more than the server, and their queues would
//! be measured as its delay.

use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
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

pub(super) struct Line {
    caller: Caller,
    state: State,
    /// Attempts that have failed since the line was last up.
    failures: u32,
}

#[derive(Clone)]
pub(super) struct Caller {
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
    spoke: Instant,
    heard: Instant,
    alarm: Pin<Box<Sleep>>,
}

impl Line {
    pub(super) fn open(caller: Caller) -> Self {
        Self { state: caller.clone().dial_after(Duration::ZERO), caller, failures: 0 }
    }

    /// Hangs up, and connects anew.
    pub(super) fn reconnect(&mut self) {
        self.state = self.caller.clone().dial_after(Duration::ZERO);
    }

    /// The message leaves when the line is next [polled](Self::next).
    pub(super) fn send(&mut self, message: &ClientMessage) {
        if let State::Up(connection) = &mut self.state {
            frame::append(&mut connection.unsent, message);
        }
    }

    /// The next event. It is safe to cancel.
    pub(super) async fn next(&mut self) -> LinkEvent {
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
        self.state = self.caller.clone().dial_after(retry_in);
        LinkEvent::Down { cause: LinkError::Lost, attempt: self.failures, retry_in }
    }
}

impl Caller {
    fn dial_after(self, wait: Duration) -> State {
        State::Dialling(Box::pin(async move {
            sleep(wait).await;
            let stream = timeout(PATIENCE, TcpStream::connect(self.server)).await??;
            stream.set_nodelay(true)?;
            let (peer, welcome) =
                Peer::greet_for(self.traffic.meter(stream), &self.name, None).await?;
            let server_info = ServerInfo { welcome, key: peer.key, address: None, ssh: None };
            Ok((peer, server_info))
        }))
    }
}

impl Connection {
    fn new(Peer { stream, decoder, .. }: Peer) -> Self {
        let (now, alarm) = (Instant::now(), Box::pin(sleep(HEARTBEAT)));
        Self { stream, decoder, unsent: Vec::new(), spoke: now, heard: now, alarm }
    }

    async fn next(&mut self) -> Result<ServerMessage> {
        loop {
            while !self.unsent.is_empty() {
                let sent = self.stream.write(&self.unsent).await?;
                self.unsent.drain(..sent);
                self.spoke = Instant::now();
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
                    self.heard = Instant::now();
                }
                () = &mut self.alarm => self.beat(),
            }
        }
    }

    fn beat(&mut self) {
        let (now, mut due) = (Instant::now(), self.spoke.min(self.heard) + HEARTBEAT);
        if due <= now {
            frame::append(&mut self.unsent, &ClientMessage::Ping);
            due = now + HEARTBEAT;
        }
        self.alarm.as_mut().reset(due);
    }
}
