//! termina's parser, kept from holding more than one short sequence or waiting for ever.

mod keyboard;
mod keys;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use termina::Parser;

pub use self::keyboard::Keyboard;
use crate::input::{Input, Key};

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The answer to the encoder's question, from a terminal that drew its glyph two cells wide.
const WIDE_GLYPH: &[u8] = b"\x1b[2;3R";
/// The bytes that are kept of a paste, which is more than any field takes.
const PASTE_LIMIT: usize = 4096;
/// Longer than any key or mouse report.
const SEQUENCE_LIMIT: usize = 32;

/// How long the rest may take: of what may be just the Esc key, of a sequence, and of a paste.
const ESC_TIMEOUT: Duration = Duration::from_millis(50);
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
const PASTE_TIMEOUT: Duration = Duration::from_secs(5);

/// Turns the bytes from a terminal into inputs.
#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    /// What the parser has been given since it last made sense of anything.
    held: Vec<u8>,
    /// Gathered here, since the parser would keep all of it.
    paste: Option<Paste>,
    inputs: VecDeque<Input>,
    has_wide_glyphs: bool,
}

#[derive(Default)]
struct Paste {
    kept: Vec<u8>,
    length: usize,
    tail: [u8; PASTE_END.len()],
}

impl Decoder {
    /// Takes in more bytes, which may end in the middle of a sequence.
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match self.paste.as_mut().map(|paste| paste.push(byte)) {
                Some(true) => self.flush(),
                Some(false) => {}
                None => self.parse(byte),
            }
        }
    }

    /// The next complete input.
    pub fn pop(&mut self) -> Option<Input> {
        self.inputs.pop_front()
    }

    /// How long to wait for more before calling [`flush`](Self::flush), if anything is unfinished.
    pub fn timeout(&self) -> Option<Duration> {
        match self.held[..] {
            _ if self.paste.is_some() => Some(PASTE_TIMEOUT),
            [] => None,
            [ESC] => Some(ESC_TIMEOUT),
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// Makes what it can of anything unfinished, and starts afresh.
    pub fn flush(&mut self) {
        if let Some(paste) = self.paste.take() {
            self.inputs.push_back(Input::Paste(String::from_utf8_lossy(&paste.kept).into_owned()));
        }
        if self.held == [ESC] {
            self.inputs.push_back(Input::Key(Key::Esc));
        }
        if !self.held.is_empty() {
            self.held.clear();
            self.parser = Parser::default();
        }
    }

    fn parse(&mut self, byte: u8) {
        let is_continuation = byte & 0xc0 == 0x80;
        let breaks_character = self.held.first().is_some_and(|&b| b != ESC) && !is_continuation;
        if byte == ESC || breaks_character || self.held.len() == SEQUENCE_LIMIT {
            self.flush();
        }
        self.held.push(byte);
        match &self.held[..] {
            PASTE_START => {
                self.flush();
                self.paste = Some(Paste::default());
            }
            WIDE_GLYPH => {
                self.flush();
                self.has_wide_glyphs = true;
            }
            // The keypad in application mode sends its characters 64 higher.
            &[ESC, b'O', key @ (b'M' | b'j'..=b'y')] => {
                self.flush();
                self.parse(key - 64);
            }
            // These open the answers to questions that we never ask, so Alt made them.
            [ESC, b']' | b'P'] => self.flush(),
            _ => {
                self.parser.parse(&[byte], true);
                if let Some(event) = self.parser.pop() {
                    self.held.clear();
                    self.inputs.extend(keys::input(event));
                }
            }
        }
    }
}

impl Paste {
    /// Takes in `byte`, and tells whether it ended the paste.
    fn push(&mut self, byte: u8) -> bool {
        self.length = self.length.saturating_add(1);
        if self.kept.len() < PASTE_LIMIT {
            self.kept.push(byte);
        }
        self.tail.rotate_left(1);
        self.tail[PASTE_END.len() - 1] = byte;
        let is_over = self.tail == PASTE_END;
        if is_over {
            self.kept.truncate(self.length - PASTE_END.len());
        }
        is_over
    }
}
