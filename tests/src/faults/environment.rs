//! What the matches of a trial share.

use ironwake_shared::protocol::Address;
use tokio::sync::{Mutex, watch};

use crate::server_process::ServerProcess;

pub(super) struct Environment {
    pub(super) proxy: Address,
    /// Locked while the server is down.
    pub(super) server: Mutex<ServerProcess>,
    /// How many updates the clients have heard.
    pub(super) progress: watch::Sender<usize>,
}
