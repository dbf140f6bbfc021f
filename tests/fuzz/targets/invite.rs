//! Whatever a player types either prints and parses back to itself, or is refused harmlessly.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ironwake_fuzz::assert_harmless;
use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{Address, Code, Destination, Invite, Name, Pin};
use ironwake_shared::{Tile, games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let typed = &*String::from_utf8_lossy(bytes);
    round_trip::<Invite>(typed);
    round_trip::<Address>(typed);
    round_trip::<Code>(typed);
    round_trip::<Pin>(typed);
    round_trip::<Tile>(typed);
    round_trip::<Level>(typed);
    round_trip::<Name>(typed);
    if let Ok(Destination::Server(address)) = typed.parse() {
        assert_eq!(address.to_string().parse(), Ok(Destination::Server(address)));
    }
    let name = Name::nearest(typed);
    assert_prints_itself(&name);
    assert_prints_itself(&name.numbered(2));
    assert_prints_itself(&name.numbered(u32::MAX));
    settings(typed);
});

fn round_trip<T: FromStr<Err: Display> + Display + Debug + PartialEq>(typed: &str) {
    match typed.parse::<T>() {
        Ok(value) => assert_prints_itself(&value),
        Err(error) => assert_harmless(&error.to_string()),
    }
}

#[track_caller]
fn assert_prints_itself<T: FromStr<Err: Display> + Display + Debug + PartialEq>(value: &T) {
    let printed = value.to_string();
    assert_harmless(&printed);
    assert_eq!(printed.parse::<T>().map_err(|error| error.to_string()).as_ref(), Ok(value));
}

fn settings(typed: &str) {
    for game in games::ALL {
        let choices = typed.split('\n').filter_map(|choice| choice.split_once('='));
        match Settings::chosen(&game.info, choices) {
            Ok(settings) => assert_eq!(settings.checked(&game.info).ok(), Some(settings)),
            Err(error) => assert_harmless(&error.to_string()),
        }
    }
}
