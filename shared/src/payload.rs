//! Values as opaque bytes, so that the server can carry a game that it knows nothing about.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Room for most payloads, and no more than the smallest allocation has anyway.
const USUAL_BYTES: usize = 24;

/// A value encoded with postcard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload(pub Vec<u8>);

/// Bytes that are not the value they should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the data is damaged or comes from another version of Ironwake")]
pub struct DecodeError;

impl Payload {
    /// Encodes `value`.
    pub fn encode<T: Serialize + ?Sized>(value: &T) -> Self {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        Self::append(&mut bytes, value);
        Self(bytes)
    }

    /// Encodes `value` at the end of `bytes`.
    pub fn append<T: Serialize + ?Sized>(bytes: &mut Vec<u8>, value: &T) {
        // postcard fails only on sequences of unknown length, which derived types do not have.
        *bytes = postcard::to_extend(value, std::mem::take(bytes)).expect("plain data encodes");
    }

    /// Decodes the value at the start of `bytes`, and leaves what follows it.
    pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, DecodeError> {
        let (value, rest) =
            postcard::take_from_bytes(std::mem::take(bytes)).map_err(|_| DecodeError)?;
        *bytes = rest;
        Ok(value)
    }

    /// Decodes the value.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, DecodeError> {
        decode(&self.0)
    }
}

/// Decodes one value that fills `bytes`; padding would let a peer store whatever it likes.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(DecodeError),
    }
}
