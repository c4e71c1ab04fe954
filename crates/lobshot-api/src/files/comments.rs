//! Carries a TOML file's comments and layout over to its next version.

use toml_edit::{DocumentMut, Item, Table, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The values of `new` in the layout of `old`. A comment whose key is gone moves to the end.
pub fn keep(old: &str, new: &str) -> String {
    let mut text = match (old.parse::<DocumentMut>(), new.parse::<DocumentMut>()) {
        (Ok(mut document), Ok(new)) if !document.is_empty() => {
            update(&mut document, &new);
            document.to_string()
        }
        _ => new.to_owned(),
    };
    let mut kept = comments(&text).map(str::to_owned).collect::<Vec<_>>();
    for comment in comments(old) {
        match kept.iter().position(|own| own == comment) {
            Some(index) => drop(kept.remove(index)),
            None => text.extend([if text.ends_with('\n') { "" } else { "\n" }, comment, "\n"]),
        }
    }
    text
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = Source::new(text)
        .lex()
        .filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}

fn update(old: &mut Table, new: &Table) {
    old.retain(|key, _| new.contains_key(key));
    for (key, new) in new {
        match (old.get_mut(key), new) {
            (Some(Item::Value(old)), Item::Value(new)) if is_same(old, new) => {}
            (Some(Item::Value(old)), Item::Value(new)) => {
                let decor = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = decor;
            }
            (Some(Item::ArrayOfTables(old)), Item::ArrayOfTables(new))
                if old.len() <= new.len() =>
            {
                for (index, new) in new.iter().enumerate() {
                    if index == old.len() {
                        old.push(Table::new());
                    }
                    old.get_mut(index)
                        .into_iter()
                        .for_each(|old| update(old, new));
                }
            }
            _ => drop(old.insert(key, new.clone())),
        }
    }
}

fn is_same(old: &Value, new: &Value) -> bool {
    let read = |value: &Value| toml::from_str::<toml::Table>(&format!("value = {value}")).ok();
    read(old) == read(new)
}
