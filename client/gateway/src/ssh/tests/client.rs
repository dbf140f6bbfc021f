//! A visitor's ssh and terminal.

use std::net::SocketAddr;
use std::sync::Arc;

use russh::client::{self, Config, Handle, Msg};
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Error};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;

use super::*;

pub(super) struct Client {
    pub(super) ssh: Handle<Trusting>,
    is_deaf: watch::Sender<bool>,
}

pub(super) struct Trusting;

impl client::Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

impl Client {
    pub(super) async fn connect(address: SocketAddr) -> Result<Self, Error> {
        Self::connect_with(address, Config::default()).await
    }

    pub(super) async fn connect_with(address: SocketAddr, config: Config) -> Result<Self, Error> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (mut incoming, outgoing) = socket.into_split();
        let (heard, mut ear) = tokio::io::duplex(4096);
        let (is_deaf, mut deafness) = watch::channel(false);
        tokio::spawn(async move {
            let mut bytes = [0; 4096];
            loop {
                let count = incoming.read(&mut bytes).await.ok().filter(|&count| count > 0)?;
                if deafness.wait_for(|is_deaf| !is_deaf).await.is_err() {
                    return Some(());
                }
                ear.write_all(&bytes[..count]).await.ok()?;
            }
        });
        // Less than one frame, so that a deaf client stalls at once.
        let config = Config { window_size: 1024, maximum_packet_size: 512, ..config };
        let stream = tokio::io::join(heard, outgoing);
        let ssh = soon(client::connect_stream(Arc::new(config), stream, Trusting)).await?;
        Ok(Self { ssh, is_deaf })
    }

    /// Holds back all that the gateway sends, or lets it through again.
    pub(super) fn set_deaf(&self, is_deaf: bool) {
        self.is_deaf.send_replace(is_deaf);
    }

    pub(super) async fn prove(&mut self, user: &str, key: PrivateKey) -> bool {
        let key = PrivateKeyWithHashAlg::new(Arc::new(key), Some(HashAlg::Sha256));
        soon(self.ssh.authenticate_publickey(user, key)).await.unwrap().success()
    }

    pub(super) async fn open(&self) -> Window {
        let channel = soon(self.ssh.channel_open_session()).await.unwrap();
        let terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        Window { channel, terminal, output: Vec::new(), status: None, refusals: 0 }
    }

    pub(super) async fn play(&self) -> Window {
        let window = self.open().await;
        window.start("xterm-256color").await;
        window
    }
}

pub(super) struct Window {
    pub(super) channel: Channel<Msg>,
    pub(super) terminal: vt100::Parser,
    pub(super) output: Vec<u8>,
    pub(super) refusals: usize,
    status: Option<u32>,
}

impl Window {
    pub(super) async fn start(&self, term: &str) {
        self.channel.request_pty(true, term, 80, 24, 0, 0, &[]).await.unwrap();
        self.channel.request_shell(true).await.unwrap();
    }

    pub(super) async fn press(&self, keys: &str) {
        self.channel.data(keys.as_bytes()).await.unwrap();
    }

    pub(super) fn text(&self) -> String {
        self.terminal.screen().contents()
    }

    pub(super) async fn sees(&mut self, text: &str) {
        self.until(|window| window.text().contains(text)).await;
    }

    pub(super) async fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        while !is_so(self) {
            let heard = timeout(Duration::from_secs(30), self.hear()).await;
            assert_eq!(heard, Ok(true), "still waiting at:\n{}", self.text());
        }
    }

    /// Waits for the channel to close, checks that the terminal is restored, and gives the status.
    pub(super) async fn ends(&mut self) -> Option<u32> {
        soon(async { while self.hear().await {} }).await;
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        self.status
    }

    async fn hear(&mut self) -> bool {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                self.terminal.process(&data);
                self.output.extend(data);
            }
            Some(ChannelMsg::ExitStatus { exit_status }) => self.status = Some(exit_status),
            Some(ChannelMsg::Failure) => self.refusals += 1,
            Some(ChannelMsg::Close) | None => return false,
            Some(_) => {}
        }
        true
    }
}
