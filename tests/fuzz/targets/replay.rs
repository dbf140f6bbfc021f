//! A damaged replay of any game and version is refused harmlessly, or plays to its end.

#![no_main]

use std::sync::LazyLock;

use ironwake_fuzz::{assert_harmless, damage};
use ironwake_shared::Payload;
use ironwake_shared::replay::{CheckedReplay, Perspective, Playback, Replay};
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// The fixtures, without the checksum that would turn away nearly every change.
static REPLAYS: LazyLock<Vec<Payload>> = LazyLock::new(|| {
    let list = |folder| std::fs::read_dir(folder).expect("fixtures").flatten().map(|it| it.path());
    let versions = list(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/replay").into());
    let mut files = Vec::<std::path::PathBuf>::from_iter(versions.flat_map(list));
    files.sort();
    let read = |file| Replay::from_bytes(&std::fs::read(file).expect("a file")).expect("a replay");
    files.iter().map(|file| Payload::encode(&read(file))).collect()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = CheckedReplay::from_bytes(bytes) {
        assert_harmless(&error.to_string());
    }
    // An error says only that the input is used up.
    let _ = open_damaged(&mut Unstructured::new(bytes));
});

fn open_damaged(input: &mut Unstructured) -> Result<()> {
    let Ok(replay) = damage(input.choose(&REPLAYS)?, input)?.decode() else { return Ok(()) };
    match CheckedReplay::new(replay) {
        Ok(checked) => assert!(Playback::new(&checked).frames(Perspective::Revealed).count() > 0),
        Err(error) => assert_harmless(&error.to_string()),
    }
    Ok(())
}
