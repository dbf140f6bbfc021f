//! Reading TOML files that people edit.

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

impl TomlError {
    fn at(text: &str, offset: usize, cause: &str) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self { line, cause: cause.into() }
    }
}

/// Parses the [`text`] of a file. An error never quotes its line, which may hold a password.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, TomlError> {
    let text = text(bytes)?;
    toml::from_str(&text).map_err(|error| {
        TomlError::at(&text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    })
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with `\n`.
pub fn text(bytes: &[u8]) -> Result<String, TomlError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // UTF-16 without a mark can be valid UTF-8, but is full of NULs.
    match text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err(TomlError::at(&text, at, "the text cannot be decoded: save it as UTF-8")),
        None => Ok(text),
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
        let files: [Vec<u8>; 5] = [
            windows.into(),
            SAMPLE.replace('\n', "\r").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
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
            (b"p\0o\0r\0t\0", "line 1: ", "UTF-8"),
            (b"\xff\xfe\n\0p", "line 2: ", "UTF-8"),
            ("port = 1\nmotto = “hush”".as_bytes(), "line 2: ", "quoted"),
            (b"motto = \"C:\\Users\\hush\"", "line 1: ", "unicode"),
        ] {
            let error = parse::<Sample>(file).unwrap_err().to_string();
            assert!(error.starts_with(start) && error.contains(part), "{error}");
            assert!(!error.contains("hush"), "{error}");
        }
    }
}
