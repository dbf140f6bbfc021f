//! Which guest last sat in which room, and from where. With it, a guest who runs the same ssh line
//! again needs no resume code.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use ironwake_server::write_atomic;
use ironwake_shared::protocol::Code;
use ironwake_shared::toml_file::End;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
/// Twice the default number of connections. A guest who falls off the list needs their code.
const CAPACITY: usize = 2000;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GuestSeat {
    pub(crate) resume_code: String,
    pub(crate) room: Code,
    /// The tag of the user name in their ssh line.
    pub(crate) user: String,
    /// None if a tunnel hid it.
    pub(crate) address: Option<IpAddr>,
    /// Whether somebody else in the room had that address. A restarted server no longer knows.
    pub(crate) is_address_shared: bool,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    seats: T,
    end: End,
}

/// Its methods block.
pub(crate) struct GuestSeats {
    /// None if the file there cannot be read, and so is left as it is.
    path: Option<PathBuf>,
    /// The oldest first.
    seats: Mutex<Vec<GuestSeat>>,
}

impl GuestSeats {
    pub(crate) fn open(path: PathBuf) -> Self {
        let seats = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Some(Vec::new()),
            read => (read.ok().and_then(|bytes| toml::from_slice::<File<_>>(&bytes).ok()))
                .and_then(|file| (file.version <= VERSION).then_some(file.seats)),
        };
        if seats.is_none() {
            tracing::warn!(
                ?path,
                "cannot read this file: delete it, or guests will need their resume codes after a restart"
            );
        }
        Self { path: seats.is_some().then_some(path), seats: Mutex::new(seats.unwrap_or_default()) }
    }

    /// The latest seats that are `wanted`, up to `most`.
    pub(crate) fn find(&self, most: usize, wanted: impl Fn(&GuestSeat) -> bool) -> Vec<GuestSeat> {
        self.lock().iter().rev().filter(|seat| wanted(seat)).take(most).cloned().collect()
    }

    /// Replaces what was known of that guest.
    pub(crate) fn insert(&self, seat: GuestSeat) {
        let mut seats = self.lock();
        if !seats.contains(&seat) {
            seats.retain(|other| other.resume_code != seat.resume_code);
            seats.push(seat);
            let excess = seats.len().saturating_sub(CAPACITY);
            seats.drain(..excess);
            self.save(&seats);
        }
    }

    pub(crate) fn remove(&self, seat: &GuestSeat) {
        let mut seats = self.lock();
        if let Some(index) = seats.iter().position(|other| other == seat) {
            seats.remove(index);
            self.save(&seats);
        }
    }

    fn save(&self, seats: &[GuestSeat]) {
        let text = toml::to_string(&File { version: VERSION, seats, end: End {} });
        if let (Some(path), Ok(text)) = (&self.path, text) {
            // A full disk must not end a match, and the list in memory holds until a restart.
            let _ = write_atomic(path, text.as_bytes());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<GuestSeat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &str = "../../tests/fixtures/gateway/v2/guest_seats.toml";

    #[test]
    fn a_stored_file_is_read_and_one_that_is_newer_or_cut_short_is_left_alone() {
        let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(FIXTURE);
        let seat = GuestSeats::open(fixture.clone()).find(1, |_| true).remove(0);
        assert_eq!((seat.room.to_string().as_str(), seat.is_address_shared), ("STV8WY", false));

        let (home, text) =
            (tempfile::TempDir::new().unwrap(), fs::read_to_string(fixture).unwrap());
        let path = home.path().join("seats.toml");
        for unreadable in [&text.replace("version = 1", "version = 2"), &text[..text.len() / 2]] {
            fs::write(&path, unreadable).unwrap();
            let seats = GuestSeats::open(path.clone());
            assert!(seats.find(1, |_| true).is_empty());
            seats.insert(seat.clone());
            assert_eq!(fs::read_to_string(&path).unwrap(), unreadable);
        }
    }
}
