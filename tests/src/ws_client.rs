//! A contest bot at a gateway's WebSocket, with a parser that shares no code with the gateway's.

use std::net::SocketAddr;

use anyhow::{Context, Result, bail, ensure};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::PATIENCE;

/// An open WebSocket to a gateway.
pub struct WsClient(WebSocketStream<TcpStream>);

/// A message from the gateway.
#[derive(Clone, Debug, PartialEq)]
pub enum WsMessage {
    /// A map, with all of its bytes.
    Map(Vec<u8>),
    /// A state.
    State(WsState),
    /// The end of a game.
    End,
    /// A closing frame's code and reason.
    Closed(u16, String),
}

/// As much of a state as the tests look at.
#[derive(Clone, Debug, PartialEq)]
pub struct WsState {
    /// Its number.
    pub number: i32,
    /// Its phase.
    pub phase: u8,
    /// Its players.
    pub players: Vec<WsPlayer>,
    /// The value of each coin.
    pub coins: Vec<i32>,
}

/// A player in a state.
#[derive(Clone, Debug, PartialEq)]
pub struct WsPlayer {
    /// Their name.
    pub name: String,
    /// Where they are heading.
    pub dest: Option<[f64; 2]>,
    /// What they hold.
    pub weapon: u8,
    /// The target of each of their shots.
    pub shots: Vec<[f64; 2]>,
    /// Their blade's angle.
    pub angle: f64,
}

impl WsClient {
    /// Connects to `/echo`, with `token` or as a spectator.
    pub async fn connect(gateway: SocketAddr, token: Option<&str>) -> Result<Self> {
        Self::upgrade(TcpStream::connect(gateway).await?, "/echo", token).await
    }

    /// The same over `stream`, to any path.
    pub async fn upgrade(stream: TcpStream, path: &str, token: Option<&str>) -> Result<Self> {
        stream.set_nodelay(true)?;
        let mut request = format!("ws://gateway{path}").into_client_request()?;
        if let Some(token) = token {
            request.headers_mut().insert("Authorization", token.parse()?);
        }
        Ok(Self(timeout(PATIENCE, client_async(request, stream)).await??.0))
    }

    /// Sends any message.
    pub async fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(timeout(PATIENCE, self.0.send(message.into())).await??)
    }

    /// Sends an action as text, as the Python pack does.
    pub async fn act(&mut self, json: &str) -> Result<()> {
        self.send(format!("\x03{json}")).await
    }

    /// The next message that is no ping or pong.
    pub async fn receive(&mut self) -> Result<WsMessage> {
        self.until(|message| Some(message.clone())).await
    }

    /// Reads on until `find` finds what it is looking for.
    pub async fn until<T>(&mut self, find: impl Fn(&WsMessage) -> Option<T>) -> Result<T> {
        let search = async {
            loop {
                let message = match self.0.next().await.context("the connection has ended")?? {
                    Message::Binary(bytes) => Fields(&bytes).message()?,
                    Message::Close(Some(it)) => {
                        WsMessage::Closed(it.code.into(), it.reason.to_string())
                    }
                    Message::Ping(_) | Message::Pong(_) => continue,
                    other => bail!("the format has no {other:?}"),
                };
                match find(&message) {
                    Some(found) => return Ok(found),
                    None => ensure!(!matches!(message, WsMessage::Closed(..)), "{message:?}"),
                }
            }
        };
        timeout(PATIENCE, search).await.context("it never arrived")?
    }

    /// Reads on to a state that has the player called `name`, of whom `holds` is true.
    pub async fn until_player(
        &mut self,
        name: &str,
        holds: impl Fn(&WsPlayer) -> bool,
    ) -> Result<WsPlayer> {
        self.until(|message| {
            let WsMessage::State(tick) = message else { return None };
            tick.players.iter().find(|it| it.name == name && holds(it)).cloned()
        })
        .await
    }

    /// Reads on to the closing frame, and returns its code and reason.
    pub async fn closing(&mut self) -> Result<(u16, String)> {
        self.until(|message| match message {
            WsMessage::Closed(code, reason) => Some((*code, reason.clone())),
            _ => None,
        })
        .await
    }
}

/// What is left of a message.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn message(mut self) -> Result<WsMessage> {
        let whole = self.0;
        let message = match self.take()? {
            [1] => WsMessage::State(WsState {
                number: self.int()?,
                phase: self.take::<1>()?[0],
                players: self.list(Self::player)?,
                coins: self.list(|coin| coin.take::<32>().and_then(|_| coin.int()))?,
            }),
            [4] => self.take::<130>().map(|_| WsMessage::Map(whole.into()))?,
            [5] => WsMessage::End,
            [other] => bail!("the format has no type {other}"),
        };
        ensure!(self.0.is_empty(), "{message:?} has bytes to spare");
        Ok(message)
    }

    fn player(&mut self) -> Result<WsPlayer> {
        let name = std::ffi::CStr::from_bytes_until_nul(self.0)?.to_str()?.to_owned();
        self.0 = &self.0[name.len() + 1..];
        let [.., has_dest] = self.take::<33>()?;
        Ok(WsPlayer {
            name,
            dest: (has_dest == 1).then(|| self.point()).transpose()?,
            weapon: self.take::<1>()?[0],
            shots: self.list(|shot| shot.take::<32>().and_then(|_| shot.point()))?,
            angle: self.take::<32>().and_then(|_| self.take()).map(f64::from_le_bytes)?,
        })
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.int()?).map(|_| read(self)).collect()
    }

    fn point(&mut self) -> Result<[f64; 2]> {
        Ok([self.take()?, self.take()?].map(f64::from_le_bytes))
    }

    fn int(&mut self) -> Result<i32> {
        self.take().map(i32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk().context("a message is cut short")?;
        self.0 = rest;
        Ok(*field)
    }
}
