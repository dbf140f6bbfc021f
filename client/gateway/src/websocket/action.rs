//! What a bot sends. A value that makes no sense is left out, and the rest of its message stands.

use data_encoding::BASE64;
use ironwake_shared::games::magellan::{Orders, Point, SAVED_BYTES, Weapon};
use serde_json::{Map, Value};

/// The first byte of an action.
const ACTION: u8 = 3;

/// The orders in `message`, unless it is no action.
pub(super) fn read(message: &[u8]) -> Option<Orders> {
    let json = str::from_utf8(message.strip_prefix(&[ACTION])?).ok()?;
    let keys: Map<String, Value> = serde_json::from_str(&null_the_non_finite(json)).ok()?;
    Some(Orders {
        dest: keys.get("dest").and_then(point),
        switch: keys.get("switch").and_then(weapon),
        shoot: keys.get("shoot").and_then(point),
        rotate_blade: keys.get("rotate_blade").and_then(Value::as_f64),
        save: keys.get("save").and_then(bytes).unwrap_or_default(),
    })
}

fn point(value: &Value) -> Option<Point> {
    Some(Point::new(value["x"].as_f64()?, value["y"].as_f64()?))
}

fn weapon(value: &Value) -> Option<Weapon> {
    match value.as_f64()? {
        0.0 => Some(Weapon::Nothing),
        1.0 => Some(Weapon::Cannon),
        2.0 => Some(Weapon::Blade),
        _ => None,
    }
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    let mut bytes = BASE64.decode(value.as_str()?.as_bytes()).ok()?;
    bytes.truncate(SAVED_BYTES);
    Some(bytes)
}

/// Python writes `NaN` and `Infinity` as bare words. For those, and for `1e999`, a JSON parser
/// would refuse the whole message.
fn null_the_non_finite(json: &str) -> String {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.');
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest),
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (piece, after) = rest.split_at(length);
        let is_non_finite = piece.parse::<f64>().is_ok_and(|number| !number.is_finite());
        mended.push_str(if is_non_finite { "null" } else { piece });
        rest = after;
    }
    mended
}

/// The length of the string that `json` starts with, or of all of it if that is never closed.
fn string_length(json: &str) -> usize {
    let mut is_escaped = true;
    let closes = |byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    json.bytes().position(closes).map_or(json.len(), |last| last + 1)
}

#[cfg(test)]
mod tests {
    use ironwake_shared::Dice;

    use super::*;

    const EVERY_KEY: &str = r#"{"dest": {"x": 1, "y": -2.5}, "switch": 2,
        "shoot": {"x": 3e2, "y": 4}, "rotate_blade": 1, "save": "SGk="}"#;

    fn action(json: &str) -> Option<Orders> {
        read(format!("\x03{json}").as_bytes())
    }

    #[test]
    fn every_key_is_read_with_integers_or_decimals() {
        let orders = Orders {
            dest: Some(Point::new(1.0, -2.5)),
            switch: Some(Weapon::Blade),
            shoot: Some(Point::new(300.0, 4.0)),
            rotate_blade: Some(1.0),
            save: b"Hi".into(),
        };
        assert_eq!(action(EVERY_KEY), Some(orders));
        let switch = |to| action(&format!(r#"{{"switch": {to}}}"#)).unwrap().switch.unwrap();
        assert_eq!(["0", "1.0", "2"].map(switch), [Weapon::Nothing, Weapon::Cannon, Weapon::Blade]);
    }

    #[test]
    fn an_empty_object_is_an_action_and_stops_the_agent() {
        assert_eq!(action("{}"), Some(Orders::default()));
    }

    #[test]
    fn what_is_no_action_is_ignored_whole() {
        for message in [&b""[..], b"ping", b"\x03", b"\x01{}", b"3{}", b"{}", b"\x03{\"\xff\": 1}"]
        {
            assert_eq!(read(message), None, "{message:?}");
        }
        for json in ["{", "[]", "null", "NaN", "7", "{} {}", r#"{"dest"}"#, r#"{"\"#] {
            assert_eq!(action(json), None, "{json}");
        }
        assert_eq!(action(&"[".repeat(1000)), None);
    }

    #[test]
    fn a_bad_value_costs_only_its_own_key() {
        let huge = "9".repeat(400);
        let anywhere = ["null", "true", "[1, 2]", "{}", r#""1""#];
        let numbers = ["NaN", "Infinity", "-Infinity", "1e999", "-1E+999", &huge, "null"];
        let points = numbers.map(|x| format!(r#"{{"x": {x}, "y": 1}}"#));
        let mut cases = vec![("switch", "3"), ("switch", "-1"), ("switch", "1.5")];
        cases.extend([("save", r#""SGk""#), ("save", r#""S!k=""#), ("dest", r#"{"x": 1}"#)]);
        for key in ["dest", "switch", "shoot", "rotate_blade", "save", "unknown"] {
            cases.extend(anywhere.iter().chain(&numbers).map(|&value| (key, value)));
            cases.extend(points.iter().map(|value| (key, value.as_str())));
        }
        for (key, value) in cases {
            let mut others: Map<String, Value> = serde_json::from_str(EVERY_KEY).unwrap();
            others.remove(key);
            let others = Value::from(others).to_string();
            let spoilt = format!(r#"{{"{key}": {value}, {}"#, &others[1..]);
            assert_eq!(action(&spoilt).unwrap(), action(&others).unwrap(), "{spoilt}");
        }
    }

    #[test]
    fn words_in_strings_are_left_alone() {
        let orders = action(r#"{"é\"": "\\", "rotate_blade": NaN, "save": "+NaN"}"#).unwrap();
        assert_eq!(BASE64.encode(&orders.save), "+NaN");
    }

    #[test]
    fn a_long_save_is_cut() {
        let json = format!(r#"{{"save": "{}"}}"#, BASE64.encode(&Vec::from_iter(0..=255)));
        assert_eq!(action(&json).unwrap().save, Vec::from_iter(0..100));
    }

    #[test]
    fn a_number_comes_through_to_the_bit() {
        let mut dice = Dice::new(1);
        for x in std::iter::repeat_with(|| dice.fraction() * 100.0).take(1000) {
            assert_eq!(
                action(&format!(r#"{{"rotate_blade": {x}}}"#)).unwrap().rotate_blade,
                Some(x)
            );
        }
    }
}
