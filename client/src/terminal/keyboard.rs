//! The terminal's input, read as bytes.

use std::io::{self, Read};
use std::thread;

pub(super) use ironwake_tui::decoder::Keyboard;
use tokio::sync::mpsc;

/// Reads on a thread that nothing waits for, since a read cannot be interrupted.
pub(super) fn open() -> io::Result<Keyboard> {
    let (sender, receiver) = mpsc::channel(1);
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut bytes = [0; 4096];
        loop {
            match io::stdin().read(&mut bytes) {
                Ok(length @ 1..) if sender.blocking_send(bytes[..length].into()).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    Ok(Keyboard::new(receiver))
}
