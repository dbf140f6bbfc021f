//! One attempt to connect: TCP, the preamble, TLS and the login.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use ironwake_shared::protocol::frame::{self, Decoder};
use ironwake_shared::protocol::{
    Address, ClientMessage, HANDSHAKE_LIMIT, Hello, Preamble, ServerMessage,
};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadHalf, WriteHalf};
use tokio::net::{TcpStream, lookup_host};
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;

use super::{ConnectOptions, LinkError, Route, ServerInfo, tls};

/// How long finding and reaching the server's machine may take.
const CONNECT_LIMIT: Duration = Duration::from_secs(8);
/// The head start of each address over the next, as RFC 8305 recommends.
const STAGGER: Duration = Duration::from_millis(250);

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<S: AsyncRead + AsyncWrite + Send + Unpin> Stream for S {}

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
    let stream: Box<dyn Stream> = match &options.route {
        Route::Memory { connect, .. } => Box::new(connect()),
        Route::Tcp(address) => {
            let late = |_| LinkError::Unreachable(address.clone(), io::ErrorKind::TimedOut);
            Box::new(timeout(CONNECT_LIMIT, open_tcp(address)).await.map_err(late)??)
        }
    };
    timeout(HANDSHAKE_LIMIT, log_in(stream, options)).await.map_err(|_| LinkError::NoGreeting)?
}

async fn open_tcp(address: &Address) -> Result<TcpStream, LinkError> {
    let found = lookup_host((address.host(), address.port())).await;
    let candidates = found.map_err(|_| LinkError::UnknownHost(address.clone()))?;
    race(candidates.collect()).await.map_err(|cause| match cause {
        io::ErrorKind::ConnectionRefused => LinkError::Refused(address.clone()),
        _ => LinkError::Unreachable(address.clone(), cause),
    })
}

/// Connects to whichever of `candidates` answers first, without waiting out one that is dead.
pub(super) async fn race(candidates: Vec<SocketAddr>) -> Result<TcpStream, io::ErrorKind> {
    let mut candidates = candidates.into_iter();
    let mut attempts = JoinSet::new();
    let mut cause = io::ErrorKind::AddrNotAvailable;
    loop {
        attempts.extend(candidates.next().map(|candidate| async move {
            let stream = TcpStream::connect(candidate).await?;
            stream.set_nodelay(true).map(|()| stream)
        }));
        match timeout(STAGGER, attempts.join_next()).await {
            Ok(None) => return Err(cause),
            Ok(Some(Ok(Ok(stream)))) => return Ok(stream),
            // A refusal says more than the failure of a family that this machine lacks.
            Ok(Some(Ok(Err(error)))) if cause != io::ErrorKind::ConnectionRefused => {
                cause = error.kind();
            }
            _ => {}
        }
    }
}

async fn log_in(
    mut stream: Box<dyn Stream>,
    options: &ConnectOptions,
) -> Result<(Reader, Writer, ServerInfo), LinkError> {
    let mut theirs = [0; Preamble::LEN];
    stream.write_all(&Preamble::OURS.to_bytes()).await.map_err(|_| LinkError::NoGreeting)?;
    stream.read_exact(&mut theirs).await.map_err(|_| LinkError::NoGreeting)?;
    Preamble::agree(Preamble::OURS, Preamble::from_bytes(theirs)?)?;

    let (stream, key) = tls::secure(stream).await?;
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
    };

    let (stream, writer) = tokio::io::split(Box::new(stream) as Box<dyn Stream>);
    let mut reader = Reader { stream, decoder: Decoder::new(frame::TO_CLIENT_LIMIT) };
    let mut writer = Writer(writer);
    // If this fails, the server may still have left a goodbye that says why.
    let _ = writer.write(&[ClientMessage::Hello(hello)]).await;
    let ServerMessage::Welcome(welcome) = reader.read().await? else {
        return Err(LinkError::Malformed);
    };
    let (address, ssh) = (options.route.address().cloned(), options.ssh.clone());
    Ok((reader, writer, ServerInfo { welcome, key, address, ssh }))
}
