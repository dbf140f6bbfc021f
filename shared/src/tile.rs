//! Places on a grid, and the names that players give them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::{Text, unquote};

/// A cell of a grid, named by row letter and column number: `(0, 0)` is `A1`, at the top left.
///
/// Tiles sort in reading order. In JSON a tile is its name; on the wire it is two bytes.
///
/// ```
/// use ironwake_shared::Tile;
///
/// assert_eq!("h-4".parse(), Ok(Tile::new(3, 7)));
/// assert_eq!(Tile::new(3, 7).to_string(), "H4");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// The row, from the top.
    pub y: u8,
    /// The column, from the left.
    pub x: u8,
}

/// Text that names no tile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a position: give a row letter and a column number, such as H4.")]
pub struct TileError(Text);

impl Tile {
    /// The tile in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { y, x }
    }

    /// Every tile of a grid, in reading order.
    pub fn grid(width: u8, height: u8) -> impl Iterator<Item = Self> + Clone {
        (0..height).flat_map(move |y| (0..width).map(move |x| Self::new(x, y)))
    }

    /// The position in reading order, on a grid of this `width`.
    pub(crate) fn index(self, width: u8) -> usize {
        usize::from(self.y) * usize::from(width) + usize::from(self.x)
    }

    /// The number of orthogonal steps to `other`.
    pub fn distance(self, other: Self) -> u16 {
        u16::from(self.x.abs_diff(other.x)) + u16::from(self.y.abs_diff(other.y))
    }

    /// The tile `dx` to the right and `dy` down, if the coordinates exist.
    pub fn offset(self, dx: i8, dy: i8) -> Option<Self> {
        Some(Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }

    /// The row's letter, or `?` below the 26th.
    pub fn row_letter(self) -> char {
        if self.y < 26 { char::from(b'A' + self.y) } else { '?' }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.row_letter(), u16::from(self.x) + 1))
    }
}

impl FromStr for Tile {
    type Err = TileError;

    /// Reads `H4`, `h4`, `H 4`, `h-4`, `4H` and `"h,4".` as one tile.
    fn from_str(typed: &str) -> Result<Self, TileError> {
        parse(unquote(typed)).ok_or_else(|| TileError(Text::excerpt(typed)))
    }
}

fn parse(name: &str) -> Option<Tile> {
    let is_separator = |c: char| c.is_whitespace() || "-–,:.".contains(c);
    let (letter, digits) = match name.as_bytes() {
        [first, ..] if first.is_ascii_alphabetic() => {
            (first, name[1..].trim_start_matches(is_separator))
        }
        [.., last] if last.is_ascii_alphabetic() => {
            (last, name[..name.len() - 1].trim_end_matches(is_separator))
        }
        _ => return None,
    };
    let column: u8 = digits.parse().ok()?;
    Some(Tile::new(column.checked_sub(1)?, letter.to_ascii_uppercase() - b'A'))
}

impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            (self.x, self.y).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            Deserialize::deserialize(deserializer).map(|(x, y)| Self::new(x, y))
        }
    }
}

#[cfg(test)]
impl schemars::JsonSchema for Tile {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Tile".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A row letter and a column number: A1 is at the top left.",
            "type": "string",
            "pattern": "^[A-Z][1-9][0-9]*$",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_people_write_them() {
        for typed in ["H4", "h4", "H 4", "h-4", "4H", "4 h", " h4. ", "\"H4\"", "“h,4”", "(H04)"]
        {
            assert_eq!(typed.parse(), Ok(Tile::new(3, 7)), "{typed}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for typed in ["", "H", "4", "H0", "HH4", "H4H", "H 1 0", "H999", "é4", "4é", "-4H"] {
            assert!(typed.parse::<Tile>().is_err(), "{typed}");
        }
    }

    #[test]
    fn json_uses_the_name() {
        assert_eq!(serde_json::to_string(&Tile::new(9, 0)).unwrap(), "\"A10\"");
        assert_eq!(serde_json::from_str::<Tile>("\"a10\"").unwrap(), Tile::new(9, 0));
    }
}
