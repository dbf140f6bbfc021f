//! The JSON Schemas of the lines, and as much of a validator as they need.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::line::{Answer, Message};

/// The schema of the lines to a bot, in a game with these views and events.
pub(crate) fn message<V: JsonSchema, E: JsonSchema>() -> Schema {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    generator.into_root_schema_for::<Message<V, E>>()
}

/// The schema of the lines from a bot, in a game with these orders.
pub(crate) fn answer<O: JsonSchema>() -> Schema {
    SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<Answer<O>>()
}

/// Whether `line` is valid under `schema`.
pub(crate) fn admits(schema: &Schema, line: &str) -> bool {
    fits(schema.as_value(), schema.as_value(), &serde_json::from_str(line).unwrap())
}

/// Panics on a keyword that it does not know, so that none goes unchecked.
fn fits(root: &Value, schema: &Value, value: &Value) -> bool {
    let Some(rules) = schema.as_object() else { return schema == true };
    let (fields, items) = (value.as_object(), value.as_array());
    let matching = |rule| each(rule).iter().filter(|it| fits(root, it, value)).count();
    rules.iter().all(|(keyword, rule)| match keyword.as_str() {
        "$schema" | "$defs" | "title" | "description" | "format" | "default" => true,
        "$ref" => fits(root, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), value),
        "type" => each(rule).iter().any(|name| name == type_of(value)),
        "const" => rule == value,
        "enum" => each(rule).contains(value),
        "oneOf" => matching(rule) == 1,
        "anyOf" => matching(rule) > 0,
        "minimum" => value.as_i64().is_none_or(|number| Some(number) >= rule.as_i64()),
        "maximum" => value.as_i64().is_none_or(|number| Some(number) <= rule.as_i64()),
        "minItems" => items.is_none_or(|items| Some(items.len() as u64) >= rule.as_u64()),
        "maxItems" => items.is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
        "uniqueItems" => {
            items.is_none_or(|all| all.iter().enumerate().all(|(at, it)| !all[..at].contains(it)))
        }
        "items" => items.into_iter().flatten().all(|item| fits(root, rule, item)),
        "required" => fields.is_none_or(|fields| {
            each(rule).iter().all(|key| fields.contains_key(key.as_str().unwrap()))
        }),
        "properties" => (fields.into_iter().flatten())
            .all(|(key, field)| rule.get(key).is_none_or(|rule| fits(root, rule, field))),
        "additionalProperties" => (fields.into_iter().flatten())
            .all(|(key, field)| schema["properties"].get(key).is_some() || fits(root, rule, field)),
        "pattern" if rule == "^[A-Z][1-9][0-9]*$" => value
            .as_str()
            .is_none_or(|name| name.parse::<crate::Tile>().is_ok_and(|it| it.to_string() == name)),
        _ => panic!("cannot check {keyword}: {rule}"),
    })
}

fn each(rule: &Value) -> &[Value] {
    rule.as_array().map_or(std::slice::from_ref(rule), Vec::as_slice)
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
