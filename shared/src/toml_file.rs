//! Reading TOML files as people really save them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Text;

/// The last line of a file that a program writes. Without it, a file that was cut short between
/// two lines would look whole.
#[derive(Serialize, Deserialize)]
pub struct End {}

/// A fault in a file that somebody wrote.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TomlError {
    line: usize,
    cause: Text,
}

/// Parses UTF-8 or UTF-16, with or without a byte-order mark and with any line endings.
///
/// An error never quotes its line, which may hold a password.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, TomlError> {
    let text = text(bytes)?;
    toml::from_str(&text).map_err(|error| {
        let line = line_after(&text.as_bytes()[..error.span().map_or(0, |span| span.start)]);
        let cause = hint(text.lines().nth(line - 1).unwrap_or_default());
        TomlError { line, cause: format!("{}{cause}", error.message().trim_end()).into() }
    })
}

/// The text that [`parse`] reads in `bytes`, to which any spans refer.
pub fn text(bytes: &[u8]) -> Result<String, TomlError> {
    let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    // Old Windows tools end a file with Ctrl-Z.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\x1a').to_owned())
}

fn decode(bytes: &[u8]) -> Result<String, TomlError> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes).map(str::to_owned).map_err(|error| TomlError {
                line: line_after(&bytes[..error.valid_up_to()]),
                cause: "the text is in a legacy encoding: save the file as UTF-8".into(),
            });
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    let cause = "the UTF-16 text is damaged: save the file as UTF-8".into();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or(TomlError { line: 1, cause })
}

fn line_after(before: &[u8]) -> usize {
    before.split(|&byte| byte == b'\n').count()
}

/// The likely reason, where a faulty line bears the marks of a word processor or of Windows.
fn hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        " (use straight quotes)"
    } else if line.contains('\u{a0}') {
        " (the line has a no-break space)"
    } else if line.contains(":\\") && line.contains('"') {
        " (put a Windows path in single quotes)"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        port: u16,
        motto: String,
    }

    const SAMPLE: &str = "port = 1\nmotto = \"\"\"é\n海\"\"\"\n";

    #[test]
    fn files_saved_on_windows_load() {
        let windows = SAMPLE.replace('\n', "\r\n");
        let marked = format!("\u{feff}{windows}");
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let files: [Vec<u8>; 6] = [
            format!("{windows}\x1a").into(),
            SAMPLE.replace('\n', "\r").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&windows, u16::to_le_bytes),
            marked.into(),
        ];
        for file in files {
            assert_eq!(parse(&file), Ok(Sample { port: 1, motto: "é\n海".to_owned() }));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (file, start, part) in [
            (&b"port = 1\r\n\r\nmoto = 'x'"[..], "line 3: ", "unknown field `moto`"),
            (b"motto = 'x'\nport = 70000", "line 2: ", "70000"),
            (b"port = 1\nmotto = 'caf\xe9'", "line 2: ", "UTF-8"),
            ("port = 1\nmotto = “x”".as_bytes(), "line 2: ", "straight quotes"),
            (b"motto = \"C:\\Users\"", "line 1: ", "single quotes"),
        ] {
            let error = parse::<Sample>(file).unwrap_err().to_string();
            assert!(error.starts_with(start) && error.contains(part), "{error}");
        }
    }
}
