//! The socket in a server's data directory, which only the server's user can open.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::{Reply, Request, Response};

const REQUEST_BYTES: u64 = 64 << 10;
/// Forgetting a player with a long history rewrites all of their matches.
const TIME_LIMIT: Duration = Duration::from_secs(120);
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

type Call = (Request, oneshot::Sender<Response>);

/// An open socket. Dropping it closes it.
pub(crate) struct ControlSocket {
    calls: mpsc::Receiver<Call>,
    _acceptor: JoinSet<()>,
}

impl ControlSocket {
    /// The caller must hold the lock on `data`, since this replaces any socket there.
    pub(crate) fn open(data: &Path) -> io::Result<Self> {
        let mut listener = system::Listener::bind(data)?;
        let (sender, calls) = mpsc::channel(1);
        let mut acceptor = JoinSet::new();
        acceptor.spawn(async move {
            loop {
                match listener.accept().await {
                    Ok(stream) => {
                        drop(tokio::spawn(timeout(TIME_LIMIT, answer(stream, sender.clone()))))
                    }
                    Err(_) => sleep(ACCEPT_BACKOFF).await,
                }
            }
        });
        Ok(Self { calls, _acceptor: acceptor })
    }

    /// The next request, and where to send its response. Cancel-safe.
    pub(crate) async fn next(&mut self) -> Option<Call> {
        self.calls.recv().await
    }
}

async fn answer(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    calls: mpsc::Sender<Call>,
) -> anyhow::Result<()> {
    let mut line = String::new();
    BufReader::new((&mut stream).take(REQUEST_BYTES)).read_line(&mut line).await?;
    let response = match serde_json::from_str(&line) {
        Ok(request) => {
            let (respond, response) = oneshot::channel();
            calls.send((request, respond)).await?;
            response.await?
        }
        Err(_) => Err("The running server does not know that command: restart it.".to_owned()),
    };
    Ok(stream.write_all((serde_json::to_string(&response)? + "\n").as_bytes()).await?)
}

/// Has the server whose data is in `data` carry out `request`.
pub(crate) async fn ask(data: &Path, request: &Request) -> anyhow::Result<Reply> {
    let place = data.display();
    let mut stream = system::connect(data).await.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
            anyhow!("No server is running in {place}: start it, or name its directory with --data.")
        }
        io::ErrorKind::PermissionDenied => {
            anyhow!("Only the user who runs the server in {place} can give it commands.")
        }
        _ => anyhow!("Cannot reach a server in {place}: {error}."),
    })?;
    let exchange = async {
        stream.write_all((serde_json::to_string(request)? + "\n").as_bytes()).await?;
        let mut line = String::new();
        BufReader::new(stream).read_line(&mut line).await?;
        anyhow::Ok(serde_json::from_str::<Response>(&line)?)
    };
    let response = timeout(TIME_LIMIT, exchange).await.ok().and_then(Result::ok);
    response.context("The server gave no answer: see its log.")?.map_err(anyhow::Error::msg)
}

#[cfg(unix)]
mod system {
    use std::fs::{self, File, Permissions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::PermissionsExt;
    use std::path::{Path, PathBuf};

    use tokio::net::{UnixListener, UnixStream};

    const NAME: &str = "control.sock";

    /// The socket's path, for as long as the file is open. Such a path has about 100 bytes at
    /// most, so on Linux it goes through the directory's descriptor.
    fn locate(data: &Path) -> io::Result<(File, PathBuf)> {
        let directory = File::open(data)?;
        let short = PathBuf::from(format!("/proc/self/fd/{}", directory.as_raw_fd()));
        Ok((directory, if short.exists() { &short } else { data }.join(NAME)))
    }

    pub(super) struct Listener(UnixListener);

    impl Listener {
        pub(super) fn bind(data: &Path) -> io::Result<Self> {
            let (_directory, path) = locate(data)?;
            // If it cannot be removed, binding says so.
            let _ = fs::remove_file(&path);
            let listener = UnixListener::bind(&path)?;
            fs::set_permissions(&path, Permissions::from_mode(0o600))?;
            Ok(Self(listener))
        }

        /// Checks the peer too, since it may have connected before the mode was set.
        pub(super) async fn accept(&mut self) -> io::Result<UnixStream> {
            let (stream, _) = self.0.accept().await?;
            let allowed = [0, rustix::process::geteuid().as_raw()];
            let is_allowed = allowed.contains(&stream.peer_cred()?.uid());
            if is_allowed { Ok(stream) } else { Err(io::ErrorKind::PermissionDenied.into()) }
        }
    }

    pub(super) async fn connect(data: &Path) -> io::Result<UnixStream> {
        let (_directory, path) = locate(data)?;
        UnixStream::connect(path).await
    }
}

/// By default only a pipe's owner and administrators may write to it, and nobody remote.
#[cfg(windows)]
mod system {
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::io;
    use std::path::Path;

    use tokio::net::windows::named_pipe::{
        ClientOptions, NamedPipeClient, NamedPipeServer, ServerOptions,
    };

    fn name(data: &Path) -> io::Result<String> {
        let mut hasher = DefaultHasher::new();
        data.canonicalize()?.hash(&mut hasher);
        Ok(format!(r"\\.\pipe\ironwake-{:x}", hasher.finish()))
    }

    pub(super) struct Listener {
        name: String,
        waiting: NamedPipeServer,
    }

    impl Listener {
        pub(super) fn bind(data: &Path) -> io::Result<Self> {
            let name = name(data)?;
            let waiting = ServerOptions::new().first_pipe_instance(true).create(&name)?;
            Ok(Self { name, waiting })
        }

        pub(super) async fn accept(&mut self) -> io::Result<NamedPipeServer> {
            self.waiting.connect().await?;
            Ok(std::mem::replace(&mut self.waiting, ServerOptions::new().create(&self.name)?))
        }
    }

    pub(super) async fn connect(data: &Path) -> io::Result<NamedPipeClient> {
        ClientOptions::new().open(name(data)?)
    }
}
