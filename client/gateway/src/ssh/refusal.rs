//! Turning a connection away before any key exchange, in a way that ssh clients show.

use std::time::Duration;

use russh::Disconnect;
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub(super) const SERVER_ID: &str = "SSH-2.0-Ironwake";
const TIME_LIMIT: Duration = Duration::from_secs(2);
/// More than a client says before it first listens.
const OPENING_BYTES: u64 = 16 * 1024;

pub(super) async fn send(mut stream: TcpStream, reason: String) {
    let refuse = async {
        stream.write_all(&[SERVER_ID.as_bytes(), b"\r\n", &packet(&reason)].concat()).await?;
        // Closing with bytes unread would reset the connection, and lose the reason.
        io::copy(&mut stream.take(OPENING_BYTES), &mut io::sink()).await
    };
    _ = tokio::time::timeout(TIME_LIMIT, refuse).await;
}

/// A disconnect message in the clear (RFC 4253, 6 and 11.1), which russh cannot send this early.
fn packet(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    let word = |number: usize| (number as u32).to_be_bytes();
    let code = word(Disconnect::TooManyConnections as usize);
    let no_language = word(0);
    let message =
        [&[DISCONNECT][..], &code, &word(reason.len()), reason.as_bytes(), &no_language].concat();
    // At least four bytes of padding, which bring the whole to a multiple of eight.
    let total = (5 + message.len() + 4).next_multiple_of(8);
    let padding = total - 5 - message.len();
    [&word(total - 4)[..], &[padding as u8], &message, &vec![0; padding]].concat()
}
