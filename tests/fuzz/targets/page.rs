//! A browser's messages ask for nothing that a terminal could not.

#![no_main]

use ironwake_gateway::browser::message::{FromPage, Hello};
use ironwake_tui::event::Event;
use ironwake_tui::input::{Input, Key};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(serde_json::from_slice::<Hello>(bytes));
    match serde_json::from_slice(bytes).ok().and_then(FromPage::event) {
        Some(Event::Resize(size)) => assert!(size.width <= 250 && size.height <= 80),
        Some(Event::Input(Input::Key(Key::Char(c)))) => assert!(!c.is_control()),
        Some(Event::Input(Input::Scroll(_, notches))) => assert!((-1..=1).contains(&notches)),
        None | Some(Event::Input(_) | Event::Tap(_)) => {}
        Some(_) => panic!("a page caused an event that is not input"),
    }
});
