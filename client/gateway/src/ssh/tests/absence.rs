use std::time::Instant;

use ironwake_connection::link::Link;
use ironwake_connection::session::Session;
use ironwake_shared::game::{Game, Settings};
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::round::Status;
use ironwake_tui::connect::ConnectRequest;

use super::*;

/// A player who is connected straight to the server.
struct Host(Link, Session);

impl Host {
    async fn until<T>(&mut self, find: impl Fn(&Session) -> Option<T>) -> T {
        let Self(link, session) = self;
        loop {
            if let Some(found) = find(session) {
                return found;
            }
            session.handle(link.next().await, Instant::now());
            std::iter::from_fn(|| session.poll_send()).for_each(|message| link.send(message));
        }
    }

    async fn status_when(&mut self, is_so: impl Fn(&Status) -> bool) -> Status {
        let find = |it: &Session| Some(it.match_state()?.status()).filter(|it| is_so(it)).cloned();
        soon(self.until(find)).await
    }
}

#[tokio::test]
async fn a_visitor_whose_own_connection_is_dead_is_away_and_misses_no_round() {
    let never = Duration::from_secs(3600);
    let gateway = Gateway::with(Limits { stall: never, ..Limits::default() }).await;
    let settings = Settings::chosen(&Mothership::INFO, [("clock", "5")]).unwrap();
    let session = Session::new(ConnectRequest::host(&Mothership::INFO, settings).target);
    let mut host = Host(native_link(gateway.upstream.upstream().route, 1, "ada"), session);
    let code = soon(host.until(|session| Some(session.room()?.code))).await;

    let visitor = gateway.login(&code.to_string()).await;
    let _window = visitor.play().await;
    host.status_when(|_| true).await;
    visitor.set_deaf(true);
    let status = host.status_when(|it| it.round > 1 || it.seats[1].held_secs.is_some()).await;
    assert_eq!(status.round, 1);
    visitor.set_deaf(false);
    host.status_when(|it| it.seats[1].held_secs.is_none()).await;
}
