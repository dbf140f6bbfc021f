//! Only a true preamble is read, and two peers agree only on the same version. First bytes
//! that settle a protocol settle the same one whatever follows.

#![no_main]

use ironwake_server::Protocol;
use ironwake_shared::protocol::{Preamble, PreambleError};

libfuzzer_sys::fuzz_target!(|peers: [[u8; Preamble::LEN]; 2]| {
    for length in 1..Preamble::LEN {
        let settled = Protocol::suggested_by(&peers[0][..length]).filter(|it| it.1 <= length);
        assert!(settled.is_none() || settled == Protocol::suggested_by(&peers[0]));
    }
    let [Some(client), Some(server)] = peers.map(read) else { return };
    match Preamble::agree(client, server) {
        Ok(()) => assert_eq!(client, server),
        Err(PreambleError::ClientTooOld { .. }) => assert!(client.version < server.version),
        Err(PreambleError::ServerTooOld { .. }) => assert!(server.version < client.version),
        Err(PreambleError::Foreign) => panic!("both preambles were read"),
    }
});

fn read(bytes: [u8; Preamble::LEN]) -> Option<Preamble> {
    let preamble = Preamble::from_bytes(bytes).ok();
    assert_eq!(preamble.is_some(), bytes.starts_with(b"IRONWAKE") && bytes[8..10] <= bytes[10..]);
    let written = [&bytes[..8], &bytes[10..], &bytes[10..]].concat();
    preamble.inspect(|preamble| assert_eq!(preamble.to_bytes()[..], written))
}
