//! One attempt to connect: reaching the server, and logging in.

use std::io;
use std::sync::Arc;

use ironwake_shared::protocol::frame::{self, Decoder};
use ironwake_shared::protocol::{Address, ClientMessage, HANDSHAKE_LIMIT, Hello, ServerMessage};
use tokio::io::{AsyncReadExt, AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::race::{self, Secured, Stream};
use super::{ConnectOptions, LinkError, Route, ServerInfo};

/// The half of a connection that messages come from.
pub(super) struct Reader {
    stream: ReadHalf<Box<dyn Stream>>,
    decoder: Decoder,
}

impl Reader {
    /// The next message; a goodbye is an error. It is safe to cancel.
    pub(super) async fn read(&mut self) -> Result<ServerMessage, LinkError> {
        let mut chunk = [0; 2048];
        loop {
            match self.decoder.poll()? {
                Some(ServerMessage::Goodbye(goodbye)) => return Err(goodbye.into()),
                Some(message) => return Ok(message),
                None => match self.stream.read(&mut chunk).await {
                    Ok(0) | Err(_) => return Err(LinkError::Lost),
                    Ok(length) => self.decoder.push(&chunk[..length]),
                },
            }
        }
    }
}

/// The half of a connection that messages go to.
pub(super) struct Writer(WriteHalf<Box<dyn Stream>>);

impl Writer {
    /// Sends `messages` in one write.
    pub(super) async fn write(&mut self, messages: &[ClientMessage]) -> io::Result<()> {
        let mut bytes = Vec::new();
        messages.iter().for_each(|message| frame::append(&mut bytes, message));
        self.0.write_all(&bytes).await?;
        self.0.flush().await
    }

    pub(super) async fn shut_down(&mut self) -> io::Result<()> {
        self.0.shutdown().await
    }
}

pub(super) async fn connect(
    options: &ConnectOptions,
) -> Result<(Reader, Writer, ServerInfo), LinkError> {
    let (secured, address) = match &options.route {
        Route::Memory { connect, address } => (race::secure(connect()).await?, address.clone()),
        Route::Tcp(addresses) => {
            let (secured, address) = match race::connect(addresses, options.pin).await {
                // Another key is at every address, and the keyring knows what to say about that.
                Err(LinkError::WrongPin(_)) => race::connect(addresses, None).await?,
                reached => reached?,
            };
            (secured, Some(address))
        }
    };
    let login = timeout(HANDSHAKE_LIMIT, log_in(secured, address, options));
    login.await.unwrap_or(Err(LinkError::NoGreeting))
}

async fn log_in(
    (stream, key): Secured,
    address: Option<Address>,
    options: &ConnectOptions,
) -> Result<(Reader, Writer, ServerInfo), LinkError> {
    let keyring = Arc::clone(&options.keyring);
    let secret = spawn_blocking(move || keyring.secret(key)).await;
    let hello = Hello {
        secret: secret.map_err(|error| LinkError::Local(error.to_string().into()))??,
        name: options.name.to_string(),
        name_chosen: options.name_chosen,
        bot: options.bot,
        password: options.password.clone(),
        referral: options.referral,
        intent: options.intent,
        invite: options.invite,
        games: options.games.clone(),
        device: options.device.clone(),
        link: options.link,
    };

    let (stream, writer) = tokio::io::split(stream);
    let mut reader = Reader { stream, decoder: Decoder::new(frame::TO_CLIENT_LIMIT) };
    let mut writer = Writer(writer);
    // If this fails, the server may still have left a goodbye that says why.
    let _ = writer.write(&[ClientMessage::Hello(hello.into())]).await;
    let ServerMessage::Welcome(welcome) = reader.read().await? else {
        return Err(LinkError::Malformed);
    };
    Ok((reader, writer, ServerInfo { welcome, key, address, ssh: options.ssh.clone() }))
}
