use std::iter;

use super::*;

fn decode(bytes: &[u8]) -> Vec<Input> {
    let mut decoder = Decoder::default();
    decoder.feed(bytes);
    decoder.flush();
    iter::from_fn(|| decoder.pop()).collect()
}

#[test]
fn each_esc_counts() {
    assert_eq!(decode(b"\x1b\x1b\x1b[B"), [Key::Esc, Key::Esc, Key::Down].map(Input::Key));
}

#[test]
fn broken_characters_and_alt_swallow_no_key() {
    let expected = ['a', 'b', 'c', 'd'].map(Key::Char).map(Input::Key);
    assert_eq!(decode(b"\xffa\xe2\x82b\x1b]c\x1bPd"), expected);
}

#[test]
fn a_long_paste_is_cut_and_its_rest_is_not_typed() {
    for length in [PASTE_LIMIT - 3, PASTE_LIMIT, 100 * PASTE_LIMIT] {
        let bytes = format!("\x1b[200~{}\x1b[201~\t", "q".repeat(length));
        let paste = Input::Paste("q".repeat(length.min(PASTE_LIMIT)));
        assert_eq!(decode(bytes.as_bytes()), [paste, Input::Key(Key::Tab)]);
    }
}

#[test]
fn an_endless_sequence_is_given_up() {
    let bytes = format!("\x1b[<{}\t", "1".repeat(100));
    assert_eq!(decode(bytes.as_bytes()).last(), Some(&Input::Key(Key::Tab)));
}

#[test]
fn no_short_sequence_spoils_the_next() {
    let alphabet = b"01;:<>?[ $~MRucnqy\xc3";
    let base = alphabet.len();
    for number in 0..base.pow(4) {
        let middle = [0, 1, 2, 3].map(|place| alphabet[number / base.pow(place) % base]);
        let bytes = [b"\x1b[", &middle[..], b"\x1b[A"].concat();
        assert_eq!(decode(&bytes).last(), Some(&Input::Key(Key::Up)), "{middle:?}");
    }
}

#[test]
fn the_keypad_works_in_application_mode() {
    let expected = [Key::Char('3'), Key::Char('+'), Key::Enter, Key::Up].map(Input::Key);
    assert_eq!(decode(b"\x1bOs\x1bOk\x1bOM\x1bOA"), expected);
}
