//! Messages on a byte stream: a LEB128 length, then that many bytes of postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Payload, payload};

/// The longest frame that a server takes, unless it is configured otherwise.
pub const TO_SERVER_LIMIT: usize = 64 * 1024;
/// The longest frame that a client takes.
pub const TO_CLIENT_LIMIT: usize = 256 * 1024;

/// Enough for any length within the limits.
const MAX_PREFIX: usize = 4;

/// Adds `message` to the end of `out` as one frame.
pub fn append(out: &mut Vec<u8>, message: &impl Serialize) {
    let start = out.len();
    Payload::append(out, message);
    let length = out.len() - start;
    // postcard writes a number as LEB128.
    Payload::append(out, &length);
    let prefix = out.len() - start - length;
    out[start..].rotate_right(prefix);
}

/// A stream that cannot be read any further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// A frame announced more bytes than are allowed.
    #[error("A message was longer than the limit of {0} bytes.")]
    TooLong(usize),
    /// A frame did not hold a message.
    #[error("A message could not be read.")]
    Malformed,
}

/// Gathers bytes as they arrive and hands out whole messages.
///
/// Take every message with [`poll`](Self::poll) before pushing more; then the buffer never holds
/// more than one frame within the limit, plus one push.
#[derive(Debug)]
pub struct Decoder {
    buffer: Vec<u8>,
    /// How much of `buffer` has been handed out.
    taken: usize,
    limit: usize,
}

impl Decoder {
    /// A decoder that refuses frames longer than `limit` bytes.
    pub fn new(limit: usize) -> Self {
        Self { buffer: Vec::new(), taken: 0, limit }
    }

    /// Adds bytes from the stream.
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.drain(..std::mem::take(&mut self.taken));
        self.buffer.extend_from_slice(bytes);
    }

    /// The next message, once all of it has arrived.
    pub fn poll<T: DeserializeOwned>(&mut self) -> Result<Option<T>, FrameError> {
        let unread = &self.buffer[self.taken..];
        let Some(last) = unread.iter().take(MAX_PREFIX).position(|byte| byte & 0x80 == 0) else {
            let endless = unread.len() >= MAX_PREFIX;
            return if endless { Err(FrameError::TooLong(self.limit)) } else { Ok(None) };
        };
        let (prefix, rest) = unread.split_at(last + 1);
        let length = prefix.iter().rfold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        if length > self.limit {
            return Err(FrameError::TooLong(self.limit));
        }
        let Some(body) = rest.get(..length) else { return Ok(None) };
        let message = payload::decode(body).map_err(|_| FrameError::Malformed)?;
        self.taken += prefix.len() + length;
        if self.taken == self.buffer.len() {
            // An idle connection should not keep the memory of its longest message.
            *self = Self::new(self.limit);
        }
        Ok(Some(message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_survive_being_split_anywhere() {
        let messages = ["short".to_owned(), "long".repeat(50), String::new()];
        let mut stream = Vec::new();
        messages.iter().for_each(|message| append(&mut stream, message));
        for size in 1..stream.len() {
            let mut decoder = Decoder::new(1000);
            let mut read = Vec::<String>::new();
            for chunk in stream.chunks(size) {
                decoder.push(chunk);
                read.extend(std::iter::from_fn(|| decoder.poll::<String>().unwrap()));
            }
            assert_eq!(read, messages);
        }
    }

    #[test]
    fn an_oversized_frame_is_refused_from_its_length_alone() {
        for prefix in [&[0x81, 0x01][..], &[0xff; 4]] {
            let mut decoder = Decoder::new(128);
            decoder.push(prefix);
            assert_eq!(decoder.poll::<u8>(), Err(FrameError::TooLong(128)));
        }
    }

    #[test]
    fn a_padded_frame_is_refused() {
        let mut decoder = Decoder::new(128);
        decoder.push(&[2, 7, 7]);
        assert_eq!(decoder.poll::<u8>(), Err(FrameError::Malformed));
    }
}
