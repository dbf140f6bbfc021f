//! A visitor's page at the far end of a WebSocket.

use std::sync::Arc;
use std::{io, mem};

use futures_util::future::BoxFuture;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use ironwake_tui::event::{Event, Frame, TerminalCommand};
use serde::de::DeserializeOwned;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;

use super::encoder;
use super::message::{FromPage, ToPage};
use crate::http::Socket;
use crate::throttle::Throttle;
use crate::visit::{BYTES_PER_SECOND, INPUTS_PER_SECOND, RoundTrip, Terminal};

type Sink = Arc<Mutex<SplitSink<Socket, Message>>>;

pub(super) struct BrowserTerminal {
    sink: Sink,
    stream: SplitStream<Socket>,
    pongs: watch::Sender<()>,
    messages: Throttle,
    bytes: Throttle,
    pause: Option<Instant>,
    shown: Frame,
    /// A JSON array that lacks its closing bracket, unless it is empty.
    unsent: String,
}

impl BrowserTerminal {
    pub(super) fn new(socket: Socket) -> Self {
        let (sink, stream) = socket.split();
        Self {
            sink: Arc::new(Mutex::new(sink)),
            stream,
            pongs: watch::Sender::default(),
            messages: Throttle::per_second(INPUTS_PER_SECOND),
            bytes: Throttle::per_second(BYTES_PER_SECOND),
            pause: None,
            shown: Frame::default(),
            unsent: String::new(),
        }
    }

    /// Adds `item` to the next message.
    pub(super) fn write(&mut self, item: &ToPage) {
        self.unsent.push(if self.unsent.is_empty() { '[' } else { ',' });
        self.unsent.extend(serde_json::to_string(item));
    }

    /// The next message, or none if the page has gone or has sent what it never would.
    pub(super) async fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            if let Some(until) = self.pause {
                sleep_until(until).await;
            }
            let message = self.stream.next().await?.ok()?;
            self.pause = self.messages.spend(1).max(self.bytes.spend(message.len()));
            if !(message.is_ping() || message.is_pong()) {
                return serde_json::from_str(message.to_text().ok()?).ok();
            }
        }
    }

    /// The page's script answers these. A browser would answer WebSocket's own for a frozen tab too.
    pub(super) fn round_trip(&self) -> RoundTrip {
        let (sink, pongs) = (Arc::clone(&self.sink), self.pongs.clone());
        let ping = serde_json::json!([ToPage::Ping]).to_string();
        Arc::new(move || {
            let (sent, mut pongs) = (send(&sink, ping.clone()), pongs.subscribe());
            Box::pin(async move { _ = sent.await && pongs.changed().await.is_ok() })
        })
    }

    /// The socket, unless something is still being sent on it.
    pub(super) fn into_socket(self) -> Option<Socket> {
        Arc::into_inner(self.sink)?.into_inner().reunite(self.stream).ok()
    }
}

impl Terminal for BrowserTerminal {
    async fn next(&mut self) -> Option<Event> {
        loop {
            let message = self.read::<FromPage>().await?;
            if matches!(message, FromPage::Pong) {
                self.pongs.send_replace(());
            } else if let Some(event) = message.event() {
                return Some(event);
            }
        }
    }

    fn show(&mut self, frame: Frame) -> io::Result<()> {
        encoder::changes(&self.shown, &frame).iter().for_each(|change| self.write(change));
        self.shown = frame;
        Ok(())
    }

    fn execute(&mut self, command: TerminalCommand) -> io::Result<()> {
        match command {
            TerminalCommand::Copy(text) => self.write(&ToPage::Copy(text)),
            TerminalCommand::Bell => self.write(&ToPage::Bell),
            TerminalCommand::Title(title) => self.write(&ToPage::Title(title)),
            TerminalCommand::Mouse(wanted) => self.write(&ToPage::Mouse(wanted)),
            TerminalCommand::Repaint
            | TerminalCommand::Suspend
            | TerminalCommand::Quit
            | TerminalCommand::Fail(_) => {}
        }
        Ok(())
    }

    fn unsent(&mut self) -> usize {
        self.unsent.len()
    }

    fn flush(&mut self) -> BoxFuture<'static, bool> {
        send(&self.sink, mem::take(&mut self.unsent) + "]")
    }
}

fn send(sink: &Sink, json: String) -> BoxFuture<'static, bool> {
    let sink = Arc::clone(sink);
    Box::pin(async move { sink.lock().await.send(Message::text(json)).await.is_ok() })
}
