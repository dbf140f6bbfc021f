//! One ssh connection, from its first byte to its last.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use ironwake_server::{Handler, Permit, Task};
use ironwake_shared::protocol::PeerAddress;
use ironwake_tui::driver::Driver;
use russh::Disconnect;
use russh::server::{Handle, start_stream};
use tokio::net::TcpStream;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use super::handler::{ChannelWriter, RequestHandler, ShellRequest};
use super::host_key::HostKey;
use super::keyboard::Keyboard;
use super::login::{Authenticator, Peer, Software, UnreadableKeys};
use super::terminal::{LastOutput, SshTerminal};
use super::{config, refusal};
use crate::backend::GatewayBackend;
use crate::login_request::LoginRequest;
use crate::shutdown::{Shutdown, TaskTracker};
use crate::state::GatewayState;
use crate::throttle::Throttled;
use crate::visit::{BYTES_PER_SECOND, Limits, Visit};
use crate::visit_log::{VisitLog, log_refusal};

const PROTOCOL: &str = "ssh";
/// The time for a client to take our last words, and again for it to hang up.
const LINGER: Duration = Duration::from_secs(2);
/// How long a guest has to show that they are there, when somebody else asks for their seat.
const PING_LIMIT: Duration = Duration::from_secs(5);
/// More than passes between a connection's failing its requests and its reporting the end.
const END_NOTICE: Duration = Duration::from_millis(100);

/// A way to ask a client whether it is still there.
#[derive(Clone)]
struct Pinger {
    handle: Handle,
    /// Its sender is dropped with the connection.
    open: watch::Receiver<()>,
}

/// What a listener hands its ssh connections to.
pub(crate) struct SshService {
    config: Arc<russh::server::Config>,
    state: Arc<GatewayState>,
    limits: Limits,
    /// How long to wait for a client to name itself.
    client_id_wait: Duration,
    unreadable: UnreadableKeys,
    tasks: TaskTracker,
}

impl SshService {
    pub(crate) fn new(
        state: Arc<GatewayState>,
        key: &HostKey,
        limits: Limits,
        client_id_wait: Duration,
        tasks: TaskTracker,
    ) -> Self {
        let (config, unreadable) = (Arc::new(config::with_key(key)), UnreadableKeys::default());
        Self { config, state, limits, client_id_wait, unreadable, tasks }
    }
}

impl Handler for SshService {
    fn serve(self: Arc<Self>, stream: TcpStream, peer: PeerAddress, permit: Arc<Permit>) -> Task {
        self.tasks.track(|shutdown| serve(self.clone(), stream, peer, permit, shutdown))
    }

    fn refuse(self: Arc<Self>, stream: TcpStream, reason: String) -> Task {
        Box::pin(refusal::send(stream, reason))
    }
}

async fn serve(
    service: Arc<SshService>,
    stream: TcpStream,
    address: PeerAddress,
    permit: Arc<Permit>,
    mut shutdown: Shutdown,
) {
    let deadline = Instant::now() + service.limits.handshake;
    let mut client_id = [0; 16];
    _ = timeout(service.client_id_wait, stream.peek(&mut client_id)).await;
    let (software, unreadable) = (Software::from_client_id(&client_id), service.unreadable.clone());
    let authenticator =
        Authenticator::new(service.state.clone(), unreadable.clone(), address, software);
    let (reader, writer) = stream.into_split();
    let stream = tokio::io::join(Throttled::new(reader, BYTES_PER_SECOND), writer);
    let ((requested, shell), user) = (oneshot::channel(), Arc::<OnceLock<String>>::default());
    let handler = RequestHandler::new(authenticator, Arc::clone(&user), requested);
    let start = Box::pin(start_stream(Arc::clone(&service.config), stream, handler));
    let (handle, protocol) = tokio::select! {
        started = timeout_at(deadline, start) => match started {
            Ok(Ok(started)) => started,
            _ => return,
        },
        _ = shutdown.reason() => return,
    };
    let (while_open, open) = watch::channel(());
    // Dropping the set closes the socket, whatever the protocol is waiting for.
    let mut transport = JoinSet::new();
    transport.spawn(protocol.map(move |end| {
        drop(while_open);
        if let (Err(russh::Error::SshKey(_)), Some(user)) = (end, user.get().cloned()) {
            log_refusal(PROTOCOL, address, "a key that cannot be read");
            unreadable.insert(Peer { address, software, user });
        }
    }));
    let shell = tokio::select! {
        shell = shell => Ok(shell.ok()),
        () = sleep_until(deadline) => Err("Logging in took too long.".to_owned()),
        why = shutdown.reason() => Err(why),
    };
    match shell {
        Ok(Some(shell)) => {
            run_shell(service, shell, address, permit, Pinger { handle, open }, shutdown).await
        }
        Ok(None) => {}
        Err(why) => {
            log_refusal(PROTOCOL, address, &why);
            let notice = handle.disconnect(Disconnect::ByApplication, why, String::new());
            _ = timeout(LINGER, notice).await;
        }
    }
    _ = timeout(LINGER, transport.join_next()).await;
}

/// Runs the game in a task of its own, so that even after a panic the terminal is restored.
async fn run_shell(
    service: Arc<SshService>,
    shell: ShellRequest,
    address: PeerAddress,
    permit: Arc<Permit>,
    pinger: Pinger,
    shutdown: Shutdown,
) {
    let ShellRequest { login, theme, size, typed, writer } = shell;
    let writer = Arc::new(writer);
    let (handle, log) = (pinger.handle.clone(), VisitLog::new(PROTOCOL, address, permit));
    let round_trip = Arc::new(move || round_trip(handle.clone()).boxed());
    let visit = Visit::new(service.limits, round_trip, shutdown, log);
    let terminal = SshTerminal::new(Arc::clone(&writer), Keyboard::new(typed), size);
    let visit = async move {
        let request = LoginRequest { key: login.key.as_deref(), user: &login.user, address };
        let ping = Arc::new(move || pinger.clone().ping().boxed());
        let backend = GatewayBackend::log_in(&service.state, request, ping).await;
        match backend.and_then(|backend| Driver::new(backend, theme)) {
            Ok(driver) => terminal.run(visit, driver, theme).await,
            Err(error) => {
                log_refusal(PROTOCOL, address, &error);
                LastOutput::refusal(&error.to_string())
            }
        }
    };
    let last_output = catch_panic(visit).await;
    _ = timeout(LINGER, write_last_output(&writer, last_output)).await;
}

async fn catch_panic(visit: impl Future<Output = LastOutput> + Send + 'static) -> LastOutput {
    let mut task = JoinSet::new();
    task.spawn(visit);
    task.join_next().await.and_then(Result::ok).unwrap_or_else(LastOutput::crash)
}

async fn write_last_output(writer: &ChannelWriter, last: LastOutput) -> Result<(), russh::Error> {
    writer.data_bytes(last.bytes).await?;
    writer.exit_status(last.status).await?;
    writer.eof().await?;
    writer.close().await
}

impl Pinger {
    async fn ping(mut self) -> bool {
        // russh reports a closed connection just as it does an answer.
        timeout(PING_LIMIT, round_trip(self.handle.clone())).await.is_ok()
            && timeout(END_NOTICE, self.open.changed()).await.is_err()
    }
}

/// Waits until the visitor's ssh has answered a keep-alive, or the connection has ended.
async fn round_trip(handle: Handle) {
    // Of the requests that a handle can make, this one asks for nothing. Like any keep-alive it is
    // answered with a refusal, which is all the proof of life we need.
    _ = handle.cancel_forward_tcpip(String::new(), 0).await;
}

#[cfg(test)]
mod tests {
    use ironwake_tui::encoder::LEAVE;

    use super::*;

    #[tokio::test]
    async fn a_visit_that_panics_still_restores_the_terminal() {
        let last_output = catch_panic(async { panic!("a fault in the app") }).await;
        assert!(String::from_utf8(last_output.bytes).unwrap().contains(LEAVE));
        assert_eq!(last_output.status, 1);
    }
}
