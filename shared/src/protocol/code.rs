//! Room codes, linking codes and key pins: short strings that survive being read aloud and typed again.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Dice;
use crate::text::{Text, unquote};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The six characters that name a room on its server.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr,
)]
pub struct Code([u8; 6]);

/// 50 random bits that add a device to a player, once: `link-K7Q2M-X9F3A`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LinkCode([u8; 10]);

/// The SHA-256 hash of a server's public key, as DER `SubjectPublicKeyInfo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 32]);

/// The first 80 bits of a [`Fingerprint`], as sixteen characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin([u8; 16]);

/// Text that is not a code or a pin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    /// It was meant as a room code.
    #[error("\"{0}\" is not a room code, which is six letters and digits.")]
    Code(Text),
    /// It was meant as a linking code, so it is not quoted.
    #[error("A linking code is link- and ten letters and digits, as in link-K7Q2M-X9F3A.")]
    Link,
    /// It was meant as a pin.
    #[error(
        "\"{0}\" is not a key pin, which is sixteen letters and digits: copy the whole invite."
    )]
    Pin(Text),
}

impl Code {
    /// A code that nobody can predict without the dice.
    pub fn random(dice: &mut Dice) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[dice.below(ALPHABET.len())]))
    }
}

impl LinkCode {
    const PREFIX: &str = "link";

    /// A code that nobody can predict without the dice.
    pub fn random(dice: &mut Dice) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[dice.below(ALPHABET.len())]))
    }

    /// Whether `typed` is a linking code or a failed try at one, where a name could stand too.
    pub fn is_meant(typed: &str) -> bool {
        let rest = Self::after_prefix(typed).filter(|rest| rest.starts_with(['-', '–', '—', ' ']));
        rest.is_some_and(|rest| rest.chars().filter(char::is_ascii_alphanumeric).count() >= 9)
    }

    fn after_prefix(typed: &str) -> Option<&str> {
        let (prefix, rest) = unquote(typed).split_at_checked(Self::PREFIX.len())?;
        prefix.eq_ignore_ascii_case(Self::PREFIX).then_some(rest)
    }
}

impl Fingerprint {
    /// The pin that an invite carries for this key.
    pub fn pin(&self) -> Pin {
        let bits = self.0[..10].iter().fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
        Pin(std::array::from_fn(|i| ALPHABET[(bits >> (75 - 5 * i)) as usize % 32]))
    }
}

/// Reads exactly `N` characters, forgiving case, spaces, dashes and look-alikes.
fn read<const N: usize>(typed: &str) -> Option<[u8; N]> {
    let characters = unquote(typed).chars().filter(|&c| !c.is_whitespace() && !"-–—".contains(c));
    let symbols = characters.map(|c| match c.to_ascii_uppercase() {
        'O' => Some(b'0'),
        'I' | 'L' => Some(b'1'),
        other => u8::try_from(other).ok().filter(|symbol| ALPHABET.contains(symbol)),
    });
    symbols.collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl FromStr for Code {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        read(typed).map(Self).ok_or_else(|| CodeError::Code(Text::excerpt(typed)))
    }
}

impl FromStr for LinkCode {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        read(Self::after_prefix(typed).unwrap_or(typed)).map(Self).ok_or(CodeError::Link)
    }
}

impl FromStr for Pin {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        read(typed).map(Self).ok_or_else(|| CodeError::Pin(Text::excerpt(typed)))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

impl fmt::Display for LinkCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] =
            [&self.0[..5], &self.0[5..]].map(|it| Text::new(&String::from_utf8_lossy(it)));
        write!(f, "{}-{first}-{second}", Self::PREFIX)
    }
}

impl fmt::Debug for LinkCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LinkCode(..)")
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_forgives_case_dashes_and_look_alikes() {
        for typed in ["K01-1AB", "ko1 lab", "KOILAB."] {
            assert_eq!(typed.parse::<Code>().unwrap().to_string(), "K011AB");
        }
        for typed in ["K011A", "K011ABC", "K011AU", "K011AÄ"] {
            assert!(typed.parse::<Code>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_linking_code_is_read_with_or_without_its_prefix_and_told_from_a_name() {
        for typed in ["link-K7Q2M-X9F30", "\"LINK k7q2m x9f3o\".", "k7q2mx9f30"] {
            assert_eq!(typed.parse::<LinkCode>().unwrap().to_string(), "link-K7Q2M-X9F30");
        }
        let meant = ["link-K7Q2M-X9F3", "Linkin Park fan", "link-2"].map(LinkCode::is_meant);
        assert_eq!(meant, [true, false, false]);
    }

    #[test]
    fn a_pin_depends_on_each_of_the_first_eighty_bits() {
        let zero = Fingerprint([0; 32]).pin();
        assert_eq!(zero.to_string(), "0".repeat(16));
        for bit in 0..256 {
            let mut hash = [0; 32];
            hash[bit / 8] = 0x80 >> (bit % 8);
            assert_eq!(Fingerprint(hash).pin() != zero, bit < 80, "bit {bit}");
        }
    }
}
