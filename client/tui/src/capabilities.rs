//! What a terminal can show, going by its environment variables.

use crate::ui::{Depth, Palette, Theme};

/// Every variable that is read.
pub const VARIABLES: [&str; 7] =
    ["TERM", "COLORTERM", "NO_COLOR", "COLORFGBG", "LC_ALL", "LC_CTYPE", "LANG"];

/// The page paints its own cells, on a dark background.
pub const BROWSER_THEME: Theme =
    Theme { palette: Palette::Dark, ..Theme::new(Depth::TrueColour, false) };

/// The richest theme that is safe on this machine, given a way to look variables up.
pub fn local_theme(variable: impl Fn(&str) -> Option<String>) -> Theme {
    detect(variable, cfg!(windows), cfg!(windows))
}

/// Likewise for a terminal elsewhere. Many ssh clients send no locale, so a terminal that says it
/// `is_utf8`, or has a modern name, is then trusted with Unicode.
pub fn remote_theme(variable: impl Fn(&str) -> Option<String>, is_utf8: bool) -> Theme {
    let is_modern = variable("TERM").is_some_and(|term| is_rich(&term));
    detect(variable, false, is_utf8 || is_modern)
}

/// The two flags say what to assume where the variables are silent.
fn detect(variable: impl Fn(&str) -> Option<String>, has_256: bool, has_unicode: bool) -> Theme {
    let set = |name: &str| variable(name).filter(|v| !v.is_empty()).map(|v| v.to_lowercase());
    let term = set("TERM").unwrap_or_default();
    let is_dec = term.strip_prefix("vt").is_some_and(|it| it.starts_with(char::is_numeric));
    let depth = match set("COLORTERM").as_deref() {
        _ if set("NO_COLOR").is_some() || term == "dumb" || is_dec => Depth::Mono,
        // GNU screen passes the variable on from the terminal outside, but not the colours.
        Some("truecolor" | "24bit") if !term.starts_with("screen") => Depth::TrueColour,
        _ if has_256 || is_rich(&term) => Depth::Indexed,
        _ => Depth::Basic,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
    let unicode = locale.map_or(has_unicode, |name| name.replace('-', "").contains("utf8"));
    // Such as "15;0" or "0;default;15": the last is the background, among the 16 colours.
    let background = set("COLORFGBG").and_then(|pair| pair.rsplit(';').next()?.parse::<u8>().ok());
    let palette = match background {
        Some(0 | 8) => Palette::Dark,
        Some(7 | 15) => Palette::Light,
        _ => Palette::Neutral,
    };
    Theme { palette, ..Theme::new(depth, !unicode) }
}

fn is_rich(term: &str) -> bool {
    RICH.iter().any(|name| term.contains(name))
}

/// Parts of the names of terminals that have at least 256 colours.
const RICH: [&str; 7] = ["256", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot"];

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_background_is_taken_for_unknown_unless_the_terminal_names_it() {
        for (colours, palette) in [
            ("15;0", Palette::Dark),
            ("0;default;15", Palette::Light),
            ("default;default", Palette::Neutral),
            ("0;3", Palette::Neutral),
        ] {
            let variable = |name: &str| (name == "COLORFGBG").then(|| colours.to_owned());
            assert_eq!(local_theme(variable).palette, palette, "{colours}");
        }
    }

    #[test]
    fn the_environment_decides_colours_and_glyphs() {
        for (environment, depth, ascii) in [
            ("COLORTERM=truecolor LANG=en_GB.UTF-8", Depth::TrueColour, false),
            ("TERM=xterm-256color LANG=C.utf8", Depth::Indexed, false),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Depth::Indexed, true),
            ("TERM=vte-256color", Depth::Indexed, true),
            ("TERM=vt220", Depth::Mono, true),
            ("TERM=xterm LC_ALL=C LANG=C.UTF-8", Depth::Basic, true),
            ("COLORTERM=truecolor NO_COLOR=1", Depth::Mono, true),
            ("COLORTERM=24bit NO_COLOR= LC_ALL= LANG=C.UTF-8", Depth::TrueColour, false),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
                pairs.find(|&(key, _)| key == name).map(|(_, value)| value.to_owned())
            };
            assert_eq!(local_theme(variable), Theme::new(depth, ascii), "{environment}");
        }
    }
}
