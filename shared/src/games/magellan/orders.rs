//! What a player asks of their agent, and the bytes that it keeps for them.

use serde::{Deserialize, Serialize};

use super::{Point, Weapon};

/// The size of an agent's private store.
pub const SAVED_BYTES: usize = 100;

/// One tick's message. The default stops the agent, whereas no message lets it carry on.
///
/// A value that is not finite counts as left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    /// The point to head straight for. Without one, the agent stops.
    pub dest: Option<Point>,
    /// The weapon to take up. It cancels `shoot` and `rotate_blade`, even if it is already held.
    pub switch: Option<Weapon>,
    /// With the cannon, the point to fire at.
    pub shoot: Option<Point>,
    /// With the blade, its new angle.
    pub rotate_blade: Option<f64>,
    /// What to write over the start of the store: at most [`SAVED_BYTES`].
    pub save: Vec<u8>,
}

impl Orders {
    /// Orders to head for `dest`, and nothing else.
    pub fn heading_for(dest: Point) -> Self {
        Self { dest: Some(dest), ..Self::default() }
    }
}

/// An agent's private store. It holds what has been written, and the rest reads as zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved(Vec<u8>);

impl Saved {
    /// The whole store.
    pub fn bytes(&self) -> [u8; SAVED_BYTES] {
        std::array::from_fn(|index| self.0.get(index).copied().unwrap_or(0))
    }

    /// Overwrites the start with as much of `bytes` as fits.
    pub(super) fn write(&mut self, bytes: &[u8]) {
        let length = bytes.len().min(SAVED_BYTES);
        self.0.splice(..length.min(self.0.len()), bytes[..length].iter().copied());
    }
}
