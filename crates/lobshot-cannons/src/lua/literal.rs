//! Values as Lua source.

use serde_json::Value;

/// A JSON value whose keys are Lua names. A null field is left out.
pub fn of(value: &Value) -> String {
    let table = |items: Vec<String>| format!("{{ {} }}", items.join(", "));
    match value {
        Value::Null => "nil".to_owned(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::String(text) => shown(text),
        Value::Array(items) => table(items.iter().map(of).collect()),
        Value::Object(_) => table(fields(value).collect()),
    }
}

/// Each `key = value` of an object.
pub fn fields(object: &Value) -> impl Iterator<Item = String> {
    (object.as_object().into_iter().flatten())
        .filter(|(_, value)| !value.is_null())
        .map(|(key, value)| format!("{key} = {}", of(value)))
}

/// Text for the computer's screen, whose font is Latin-1. Other letters are spelt out in Latin ones.
pub fn shown(text: &str) -> String {
    let spelt = |letter: char| match u8::try_from(letter) {
        _ if letter.is_control() => vec![b' '],
        Ok(byte) => vec![byte],
        Err(_) => deunicode::deunicode_char(letter).unwrap_or("?").into(),
    };
    bytes(text.chars().flat_map(spelt))
}

/// A string of these bytes. Only plain ASCII stands for itself, so no text can end it early.
pub fn bytes(bytes: impl Iterator<Item = u8>) -> String {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", bytes.map(escaped).collect::<String>())
}
