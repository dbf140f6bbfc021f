//! A stream reads the same however it is split, and no frame gets past the limit.

#![no_main]

use ironwake_shared::Payload;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::protocol::frame::{self, Decoder, FrameError};

/// The longest length that may stand before a frame.
const PREFIX: usize = 4;

libfuzzer_sys::fuzz_target!(|input: (u8, [u8; 4], &[u8])| {
    let (limit, cuts, stream) = input;
    let limit = usize::from(limit);
    let whole = read(stream, limit, &[usize::MAX]);
    assert_eq!(read(stream, limit, &[1]), whole);
    assert_eq!(read(stream, limit, &cuts.map(|cut| usize::from(cut) + 1)), whole);

    let (messages, _) = whole;
    let mut again = Vec::new();
    messages.iter().for_each(|message| frame::append(&mut again, message));
    let longest = messages.iter().map(|message| Payload::encode(message).0.len()).max();
    if let Some(longest) = longest {
        assert!(longest <= limit);
        assert_eq!(read(&again, longest - 1, &[1]).1, Some(FrameError::TooLong(longest - 1)));
        assert_eq!(read(&again, longest, &[1]), (messages, None));
    }
});

/// The messages in `stream` and the error that ends it, when it comes in pieces of these `sizes`.
fn read(stream: &[u8], limit: usize, sizes: &[usize]) -> (Vec<ClientMessage>, Option<FrameError>) {
    let (mut decoder, mut messages) = (Decoder::new(limit), Vec::new());
    let (mut rest, mut sizes, mut waiting) = (stream, sizes.iter().cycle(), 0);
    while let Some(&size) = sizes.next().filter(|_| !rest.is_empty()) {
        let piece;
        (piece, rest) = rest.split_at(size.min(rest.len()));
        decoder.push(piece);
        waiting += piece.len();
        while let Some(polled) = decoder.poll().transpose() {
            match polled {
                Ok(message) => messages.push(message),
                Err(error) => return (messages, Some(error)),
            }
            waiting = 0;
        }
        assert!(waiting < PREFIX + limit, "the decoder waits for more than the limit");
    }
    (messages, None)
}
