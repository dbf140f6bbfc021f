//! One ssh connection, from its first byte to its last.

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::FutureExt;
use ironwake_server::Pass;
use russh::Disconnect;
use russh::server::{Handle, start_stream};
use tokio::net::TcpStream;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::console::{Console, Parting, round_trip};
use super::keyboard::Keyboard;
use super::login::{Authenticator, Peer, Software};
use super::reception::{Call, Line, Reception};
use super::{Limits, Shared};
use crate::Caller;
use crate::pace::{Pace, Paced};
use crate::visit_log::{VisitLog, log_refusal};
use ironwake_tui::driver::Driver;

const PROTOCOL: &str = "ssh";
/// Several times what a pointer in constant motion sends.
const BYTES_PER_SECOND: u32 = 32 * 1024;
/// The time for a client to take our last words, and again for it to hang up.
const LINGER: Duration = Duration::from_secs(2);
/// How long to wait for a client to name itself. A few wait for the server to speak first.
const GREETING_WAIT: Duration = Duration::from_secs(1);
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

pub(super) async fn serve(mut shared: Shared, stream: TcpStream, address: IpAddr, pass: Arc<Pass>) {
    let deadline = Instant::now() + shared.limits.handshake;
    let mut greeting = [0; 16];
    _ = timeout(GREETING_WAIT, stream.peek(&mut greeting)).await;
    let (software, unreadable) = (Software::from_greeting(&greeting), shared.unreadable.clone());
    let authenticator =
        Authenticator::new(shared.state.clone(), unreadable.clone(), address, software);
    let (reader, writer) = stream.into_split();
    let stream = tokio::io::join(Paced::new(reader, Pace::per_second(BYTES_PER_SECOND)), writer);
    let ((calling, call), user) = (oneshot::channel(), Arc::<OnceLock<String>>::default());
    let reception = Reception::new(authenticator, Arc::clone(&user), calling);
    let greeting = Box::pin(start_stream(Arc::clone(&shared.config), stream, reception));
    let (handle, protocol) = tokio::select! {
        greeted = timeout_at(deadline, greeting) => match greeted {
            Ok(Ok(started)) => started,
            _ => return,
        },
        _ = shared.closing.reason() => return,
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
    let call = tokio::select! {
        call = call => Ok(call.ok()),
        () = sleep_until(deadline) => Err("Logging in took too long.".to_owned()),
        why = shared.closing.reason() => Err(why),
    };
    match call {
        Ok(Some(call)) => attend(shared, call, address, pass, Pinger { handle, open }).await,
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
async fn attend(shared: Shared, call: Call, address: IpAddr, pass: Arc<Pass>, pinger: Pinger) {
    let Call { login, theme, size, typed, line } = call;
    let line = Arc::new(line);
    let Shared { state, limits, closing, .. } = shared;
    let log = VisitLog::new(PROTOCOL, address, pass);
    let console = Console::new(Arc::clone(&line), Keyboard::new(typed), size, limits, closing, log);
    let parting = contain(async move {
        let caller = Caller { key: login.key.as_deref(), user: &login.user, address };
        let (handle, silence) = (pinger.handle.clone(), pinger.clone().silence(limits));
        let visitor = state.receive(caller, Arc::new(move || pinger.clone().ping().boxed())).await;
        match visitor.and_then(|visitor| Driver::new(visitor, theme)) {
            Ok(driver) => console.run(driver, &handle, silence).await,
            Err(refusal) => {
                log_refusal(PROTOCOL, address, &refusal);
                Parting::refusal(&refusal.to_string())
            }
        }
    });
    let parting = parting.await;
    _ = timeout(LINGER, part(&line, parting)).await;
}

async fn contain(visit: impl Future<Output = Parting> + Send + 'static) -> Parting {
    let mut task = JoinSet::new();
    task.spawn(visit);
    task.join_next().await.and_then(Result::ok).unwrap_or_else(Parting::crash)
}

async fn part(line: &Line, parting: Parting) -> Result<(), russh::Error> {
    line.data_bytes(parting.bytes).await?;
    line.exit_status(parting.status).await?;
    line.eof().await?;
    line.close().await
}

impl Pinger {
    /// Sends keep-alives, and returns when one goes unanswered.
    async fn silence(self, limits: Limits) {
        loop {
            sleep(limits.keep_alive).await;
            if !self.returns_within(limits.stall).await {
                return;
            }
        }
    }

    async fn ping(mut self) -> bool {
        // russh reports a closed connection just as it does an answer.
        self.returns_within(PING_LIMIT).await
            && timeout(END_NOTICE, self.open.changed()).await.is_err()
    }

    async fn returns_within(&self, limit: Duration) -> bool {
        timeout(limit, round_trip(self.handle.clone())).await.is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ironwake_tui::encoder::LEAVE;

    #[tokio::test]
    async fn a_visit_that_panics_still_restores_the_terminal() {
        let parting = contain(async { panic!("a fault in the app") }).await;
        assert!(String::from_utf8(parting.bytes).unwrap().contains(LEAVE));
        assert_eq!(parting.status, 1);
    }
}
