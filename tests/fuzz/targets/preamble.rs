//! Only a true preamble is read, and two peers agree on the newest version that both speak.

#![no_main]

use ironwake_shared::protocol::{Preamble, PreambleError};

libfuzzer_sys::fuzz_target!(|peers: [[u8; Preamble::LEN]; 2]| {
    let [Some(client), Some(server)] = peers.map(read) else { return };
    let both_speak = |version: u16| {
        [client, server].iter().all(|peer| (peer.oldest..=peer.newest).contains(&version))
    };
    let best = [client.newest, server.newest].into_iter().filter(|&v| both_speak(v)).max();
    let agreed = Preamble::agree(client, server);
    assert_eq!(agreed.ok(), best);
    match agreed {
        Ok(version) => assert_eq!(Preamble::agree(server, client), Ok(version)),
        Err(PreambleError::ClientTooOld { .. }) => assert!(client.newest < server.oldest),
        Err(PreambleError::ServerTooOld { .. }) => assert!(server.newest < client.oldest),
        Err(PreambleError::Foreign) => panic!("both preambles were read"),
    }
});

fn read(bytes: [u8; Preamble::LEN]) -> Option<Preamble> {
    let preamble = Preamble::from_bytes(bytes).ok();
    assert_eq!(preamble.is_some(), bytes.starts_with(b"IRONWAKE") && bytes[8..10] <= bytes[10..]);
    preamble.inspect(|preamble| assert_eq!(preamble.to_bytes(), bytes))
}
