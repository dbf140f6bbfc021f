//! One page's WebSocket, from its first message to its last.

use std::sync::Arc;

use ironwake_tui::capabilities::BROWSER_THEME;
use ironwake_tui::driver::Driver;
use ironwake_tui::gateway::Browser;
use tokio::time::timeout;

use super::message::{Hello, MESSAGE_BYTES, ToPage};
use super::room_in;
use super::terminal::BrowserTerminal;
use crate::backend::GatewayBackend;
use crate::http::{Call, LINGER, close_socket};
use crate::login_request::LoginRequest;
use crate::state::GatewayState;
use crate::visit::{End, Limits, Terminal, Visit, window};
use crate::visit_log::VisitLog;

const PROTOCOL: &str = "browser";

pub(crate) async fn serve(state: &Arc<GatewayState>, call: Call, limits: Limits) {
    let (address, is_exposed) = (call.peer.address, call.is_exposed());
    let (permit, mut shutdown) = (Arc::clone(&call.permit), call.shutdown.clone());
    let Some(socket) = call.upgrade(MESSAGE_BYTES).await else { return };
    let mut terminal = BrowserTerminal::new(socket);
    terminal.write(&ToPage::Lasting(!is_exposed));
    let greeting = async {
        terminal.flush().await;
        terminal.read::<Hello>().await
    };
    let hello = tokio::select! {
        hello = timeout(limits.handshake, greeting) => hello.ok().flatten(),
        _ = shutdown.reason() => None,
    };
    let Some(Hello { token, path, size: (columns, rows), touch }) = hello else { return };

    let log = VisitLog::new(PROTOCOL, address, permit);
    let room = room_in(&path).ok().flatten().map(|code| code.to_string()).unwrap_or_default();
    let request = LoginRequest { key: None, user: &room, address };
    let browser = Browser { is_exposed, has_touch: touch };
    let play = async {
        let (backend, token) = GatewayBackend::for_browser(state, request, token, browser).await?;
        let mut driver = Driver::new(backend, BROWSER_THEME)?;
        terminal.write(&ToPage::Token(token.to_string()));
        let mut visit = Visit::new(limits, terminal.round_trip(), shutdown, log);
        let Err(end) = visit.play(&mut driver, &mut terminal, window(columns, rows)).await;
        driver.close().await;
        visit.close(&end).await;
        anyhow::Ok(end)
    };
    let end = play.await.unwrap_or_else(|error| End::Failed(error.to_string()));
    // After these, the page comes back by itself.
    if !matches!(end, End::Stalled | End::Stopping(_)) {
        terminal.write(&ToPage::End(end.to_string()));
        _ = timeout(LINGER, terminal.flush()).await;
    }
    if let Some(socket) = terminal.into_socket() {
        close_socket(socket, None).await;
    }
}
