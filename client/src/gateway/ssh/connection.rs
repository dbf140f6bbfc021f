//! One ssh connection, from its first byte to its last.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::Disconnect;
use russh::server::{Handle, start_stream};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::console::{Console, Parting, round_trip};
use super::keyboard::Keyboard;
use super::reception::{Call, Line, Reception};
use super::{Limits, Shared};
use crate::gateway::Caller;
use crate::gateway::pace::{Pace, Paced};

/// Several times what a pointer in constant motion sends.
const BYTES_PER_SECOND: u32 = 32 * 1024;
/// The time for a client to take our last words, and again for it to hang up.
const LINGER: Duration = Duration::from_secs(2);

pub(super) async fn serve(mut shared: Shared, stream: TcpStream, address: IpAddr) {
    let deadline = Instant::now() + shared.limits.handshake;
    let (reader, writer) = stream.into_split();
    let stream = tokio::io::join(Paced::new(reader, Pace::per_second(BYTES_PER_SECOND)), writer);
    let (calling, call) = oneshot::channel();
    let greeting =
        Box::pin(start_stream(Arc::clone(&shared.config), stream, Reception::new(calling)));
    let (handle, protocol) = tokio::select! {
        greeted = timeout_at(deadline, greeting) => match greeted {
            Ok(Ok(started)) => started,
            _ => return,
        },
        _ = shared.closing.reason() => return,
    };
    // Dropping the set closes the socket, whatever the protocol is waiting for.
    let mut transport = JoinSet::new();
    transport.spawn(protocol);
    let call = tokio::select! {
        call = call => Ok(call.ok()),
        () = sleep_until(deadline) => Err("Logging in took too long.".to_owned()),
        why = shared.closing.reason() => Err(why),
    };
    match call {
        Ok(Some(call)) => attend(shared, call, address, handle).await,
        Ok(None) => {}
        Err(why) => {
            let notice = handle.disconnect(Disconnect::ByApplication, why, String::new());
            _ = timeout(LINGER, notice).await;
        }
    }
    _ = timeout(LINGER, transport.join_next()).await;
}

/// Runs the game in a task of its own, so that even after a panic the terminal is restored.
async fn attend(shared: Shared, call: Call, address: IpAddr, handle: Handle) {
    let Call { login, theme, size, typed, line } = call;
    let line = Arc::new(line);
    let Shared { lodge, limits, closing, .. } = shared;
    let console = Console::new(Arc::clone(&line), Keyboard::new(typed), size, limits, closing);
    let parting = contain(async move {
        let caller = Caller { key: login.key.as_deref(), user: &login.user, address };
        match lodge.admit(caller, theme).await {
            Ok(driver) => console.run(driver, &handle, silence(&handle, limits)).await,
            Err(refusal) => Parting::refusal(&refusal.to_string()),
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

/// Sends keep-alives, and returns when one goes unanswered.
async fn silence(handle: &Handle, limits: Limits) {
    loop {
        sleep(limits.keep_alive).await;
        if timeout(limits.stall, round_trip(handle.clone())).await.is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::encoder::LEAVE;

    #[tokio::test]
    async fn a_visit_that_panics_still_restores_the_terminal() {
        let parting = contain(async { panic!("a fault in the app") }).await;
        assert!(String::from_utf8(parting.bytes).unwrap().contains(LEAVE));
        assert_eq!(parting.status, 1);
    }
}
