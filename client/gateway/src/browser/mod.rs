//! The game in a browser.
//!
//! The `page` is a canvas and a small script. It opens a WebSocket, over which its `terminal` takes
//! `message`s and sends the cells that the `encoder` finds changed.

mod connection;
mod encoder;
pub mod message;
mod terminal;

use std::sync::LazyLock;

use ironwake_shared::protocol::Code;

pub(crate) use self::connection::serve;
use crate::http::Page;

/// Where the page's WebSocket connects. It is too short to be a room's code.
pub(crate) const PATH: &str = "/play";

pub(crate) static PAGE: LazyLock<Page> = LazyLock::new(|| {
    let script = concat!(
        include_str!("page/shapes.js"),
        include_str!("page/screen.js"),
        include_str!("page/keyboard.js"),
        include_str!("page/pointer.js"),
        include_str!("page/main.js"),
    );
    // A checkout may have turned line ends into CR LF, which a browser hashes as LF.
    let [style, script] = [include_str!("page/style.css"), script].map(|it| it.replace('\r', ""));
    Page::new("Ironwake", &style, include_str!("page/body.html"), &script)
});

/// The room that a link's `path` leads to. It may be a whole invite's, or end a sentence.
pub(crate) fn room_in(path: &str) -> Result<Option<Code>, String> {
    let mut words =
        path.split(['/', '%']).map(|it| it.trim_matches(|c: char| !c.is_alphanumeric()));
    let code = words.find(|word| !word.is_empty()).map(str::parse::<Code>);
    code.transpose().map_err(|error| format!("This link leads to no room. {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_forgiven_what_chat_programs_do_to_it() {
        for path in ["/K7Q2MX", "/k7q2mx/", "/K7Q2MX).", "/K7Q2MX%20", "/K7Q2MX/9F3A61BC04DE78GH"] {
            assert_eq!(room_in(path), Ok("K7Q2MX".parse().ok()), "{path}");
        }
        assert_eq!(room_in("/"), Ok(None));
        assert!(room_in("/K7Q2M").is_err());
    }
}
