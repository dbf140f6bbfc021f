//! What the fuzz targets share.

use ironwake_shared::game::{Opening, Settings};
use ironwake_shared::round::Record;
use ironwake_shared::{AnyGame, Dice, Payload, Seat};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// A new match of `game`, with its settings and its luck chosen by `input`.
pub fn new_match(game: &'static AnyGame, input: &mut Unstructured) -> Result<Record> {
    let mut settings = Settings::new(&game.info);
    for setting in game.info.settings {
        let steps = setting.values.steps(&settings);
        let choice = (setting.key, &**input.choose::<String>(&steps)?);
        settings = settings.clone().with(&game.info, [choice]).unwrap_or(settings);
    }
    let first = Seat(input.arbitrary::<u8>()? % settings.players() as u8);
    let dice = Dice::new(u64::from(input.arbitrary::<u8>()?));
    Ok(Record::new(game, settings, Opening { dice, first }))
}

/// `valid` with a few edits, which gets far deeper than bytes made from nothing.
pub fn damage(valid: &Payload, input: &mut Unstructured) -> Result<Payload> {
    let mut bytes = valid.0.clone();
    for _ in 0..input.int_in_range(0..=7)? {
        let start = input.int_in_range(0..=bytes.len())?;
        let (removed, added) = match input.int_in_range(0..=7)? {
            0..=4 => (1, 1),
            5 => (1, input.int_in_range(0..=5)?),
            6 => (input.arbitrary::<u8>()?, input.arbitrary::<u8>()?),
            _ => (0, 1),
        };
        let end = bytes.len().min(start + usize::from(removed));
        let added = input.bytes(input.len().min(added.into()))?;
        bytes.splice(start..end, added.iter().copied());
    }
    Ok(Payload(bytes))
}

/// Panics if `text` could move a terminal's cursor or reorder a line.
///
/// The list is apart from the one in `Text`, so that a slip there shows here.
#[track_caller]
pub fn assert_harmless(text: &str) {
    let is_harmful = |c: char| matches!(u32::from(c), 0..=0x1f | 0x7f..=0x9f | 0x61c | 0x200e | 0x200f | 0x2028..=0x202e | 0x2066..=0x2069);
    assert!(!text.contains(is_harmful), "{text:?} holds a control character");
}
