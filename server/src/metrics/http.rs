//! Just enough HTTP for two fixed pages; a full server would add to every player's first build.

use std::io;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

use super::Sources;

/// Requests served at once; more wait in the listener's backlog.
const REQUESTS: usize = 8;
const REQUEST_BYTES: u64 = 8 * 1024;
const REQUEST_TIME: Duration = Duration::from_secs(5);
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

/// Answers requests until the sender of `stopped` is dropped.
pub(crate) async fn serve(
    listener: TcpListener,
    sources: Sources,
    mut stopped: watch::Receiver<()>,
) {
    let mut requests = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept(), if requests.len() < REQUESTS => match accepted {
                Ok((stream, _)) => {
                    requests.spawn(tokio::time::timeout(REQUEST_TIME, answer(stream, sources.clone())));
                }
                Err(_) => tokio::time::sleep(ACCEPT_BACKOFF).await,
            },
            Some(_) = requests.join_next() => {}
            _ = stopped.changed() => return,
        }
    }
}

async fn answer(mut stream: TcpStream, sources: Sources) -> io::Result<()> {
    let mut lines = BufReader::new((&mut stream).take(REQUEST_BYTES)).lines();
    let request = lines.next_line().await?.unwrap_or_default();
    while lines.next_line().await?.is_some_and(|header| !header.is_empty()) {}
    let mut words = request.split([' ', '?']);
    let method = words.next();
    let (status, body) = match (method, words.next()) {
        (Some("GET" | "HEAD"), Some("/metrics")) => ("200 OK", sources.report().await),
        (Some("GET" | "HEAD"), Some("/health" | "/healthz")) => match sources.census().await {
            Some(_) => ("200 OK", "ok\n".to_owned()),
            None => ("503 Service Unavailable", "play is paused: see the log\n".to_owned()),
        },
        _ => ("404 Not Found", "There are /metrics and /health.\n".to_owned()),
    };
    let (length, body) = (body.len(), if method == Some("HEAD") { "" } else { &body });
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n\
         Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
    );
    stream.write_all(response.as_bytes()).await?;
    stream.shutdown().await
}
