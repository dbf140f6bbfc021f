//! Somebody at an 80x24 terminal who reaches a gateway through russh's client.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{ChannelMsg, ChannelWriteHalf};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::PATIENCE;
use crate::metered::Traffic;

const COLUMNS: u16 = 80;
const ROWS: u16 = 24;

/// A login to a gateway. It reads all the time, as a terminal does.
pub struct SshVisitor {
    _connection: Handle<AnyHostKey>,
    keyboard: ChannelWriteHalf<Msg>,
    /// The terminal, and how many bytes it has been given.
    terminal: watch::Receiver<(vt100::Parser, usize)>,
    on_the_wire: Arc<Traffic>,
}

/// Takes any host key, since the gateway is the test's own.
struct AnyHostKey;

impl client::Handler for AnyHostKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

impl SshVisitor {
    /// Logs in as `user`, with the key that is made from `seed`.
    pub async fn connect(gateway: SocketAddr, user: &str, seed: u8) -> Result<Self> {
        timeout(PATIENCE, Self::open_shell(gateway, user, seed)).await?
    }

    async fn open_shell(gateway: SocketAddr, user: &str, seed: u8) -> Result<Self> {
        let (socket, on_the_wire) = (TcpStream::connect(gateway).await?, Arc::<Traffic>::default());
        socket.set_nodelay(true)?;
        let stream = on_the_wire.meter(socket);
        let mut connection = client::connect_stream(Arc::default(), stream, AnyHostKey).await?;
        let key = Arc::new(Ed25519Keypair::from_seed(&[seed; 32]).into());
        let login = connection.authenticate_publickey(user, PrivateKeyWithHashAlg::new(key, None));
        ensure!(login.await?.success(), "the key was refused");

        let (mut output, keyboard) = connection.channel_open_session().await?.split();
        keyboard
            .request_pty(false, "xterm-256color", COLUMNS.into(), ROWS.into(), 0, 0, &[])
            .await?;
        keyboard.request_shell(false).await?;
        let emulator = vt100::Parser::new(ROWS.try_into()?, COLUMNS.try_into()?, 0);
        let (show, terminal) = watch::channel((emulator, 0));
        tokio::spawn(async move {
            while let Some(message) = output.wait().await {
                if let ChannelMsg::Data { data } = message {
                    show.send_modify(|(emulator, count)| {
                        emulator.process(&data);
                        *count += data.len();
                    });
                }
            }
        });
        Ok(Self { _connection: connection, keyboard, terminal, on_the_wire })
    }

    /// Waits until `text` is on the screen.
    pub async fn expect(&mut self, text: &str) -> Result<()> {
        let shown = self.terminal.wait_for(|(it, _)| it.screen().contents().contains(text));
        let seen = timeout(PATIENCE, shown).await.ok().and_then(|seen| seen.ok().map(drop));
        seen.with_context(|| {
            format!("no {text:?} in\n{}", self.terminal.borrow().0.screen().contents())
        })
    }

    /// Types `keys`.
    pub async fn press(&self, keys: &str) -> Result<()> {
        Ok(self.keyboard.data(keys.as_bytes()).await?)
    }

    /// How many bytes the terminal has been given.
    pub fn drawn(&self) -> usize {
        self.terminal.borrow().1
    }

    /// How many bytes have come over TCP, keep-alives included.
    pub fn received(&self) -> u64 {
        self.on_the_wire.received()
    }
}
