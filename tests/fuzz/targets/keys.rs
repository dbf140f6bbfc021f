//! A terminal's bytes give the same inputs however they are cut, and never a control character as
//! a key. Whatever came before, a pause brings the decoder back to reading keys.

#![no_main]

use ironwake_tui::decoder::Decoder;
use ironwake_tui::input::{Input, Key};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = decode([bytes]);
    assert_eq!(decode(bytes.chunks(3)), whole);
    assert!(!whole.iter().any(|it| matches!(it, Input::Key(Key::Char(c)) if c.is_control())));
    assert_eq!(whole.last(), Some(&Input::Key(Key::Up)));
});

fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Input> {
    let mut decoder = Decoder::default();
    pieces.into_iter().for_each(|piece| decoder.feed(piece));
    decoder.flush();
    decoder.feed(b"\x1b[A");
    std::iter::from_fn(|| decoder.pop()).collect()
}
