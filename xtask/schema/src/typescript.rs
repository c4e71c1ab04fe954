//! Types as TypeScript.

use crate::NOTICE;
use crate::shape::{Definition, Field, Shape, Types};

/// What bindings/wasm/js/call.ts also takes for a type, and turns into JSON.
const ALSO_TAKEN: [(&str, &str); 3] = [
    ("Contents", " | Uint8Array"),
    ("Coordinates", POINTS),
    ("Place", POINTS),
];
const POINTS: &str = " | Float32Array | Float64Array | { readonly x: number; readonly y: number; readonly z?: number }";

const VECTOR: &str = "/** A point or a vector in an answer. In a 2D game z is 0. */
export type Vector = [x: number, y: number, z: number];
";

pub fn module(types: &Types) -> String {
    let declarations: String = types.iter().map(declaration).collect();
    format!("// {NOTICE}\n\n{VECTOR}{declarations}")
}

fn declaration((name, definition): (&String, &Definition)) -> String {
    let (doc, is_request) = (comment("", &definition.doc), definition.is_request);
    if let Shape::Object(fields) = &definition.shape {
        let line =
            |one: &Field| format!("{}  {};\n", comment("  ", &one.doc), field(one, is_request));
        let lines: String = fields.iter().map(line).collect();
        return format!("\n{doc}export interface {name} {{\n{lines}}}\n");
    }
    let also = ALSO_TAKEN.iter().find(|(taken, _)| taken == name);
    let also = also.map_or("", |(_, also)| also);
    let spelled = spell(&definition.shape, is_request);
    format!("\n{doc}export type {name} = {spelled}{also};\n")
}

fn comment(indent: &str, doc: &str) -> String {
    match doc {
        "" => String::new(),
        doc => format!("{indent}/** {} */\n", doc.replace("*/", "*\\/")),
    }
}

fn field(field: &Field, is_request: bool) -> String {
    let mark = if field.is_optional { "?" } else { "" };
    format!("{}{mark}: {}", field.name, spell(&field.shape, is_request))
}

/// A request's arrays are `readonly`, so that callers may pass constants.
fn spell(shape: &Shape, is_request: bool) -> String {
    let readonly = if is_request { "readonly " } else { "" };
    let join = |shapes: &[Shape], separator| {
        let spelled = shapes.iter().map(|shape| spell(shape, is_request));
        spelled.collect::<Vec<_>>().join(separator)
    };
    match shape {
        Shape::Any => "unknown".into(),
        Shape::Null => "null".into(),
        Shape::Boolean => "boolean".into(),
        Shape::Integer | Shape::Number => "number".into(),
        Shape::Text => "string".into(),
        Shape::Literal(text) | Shape::Named(text) => text.clone(),
        Shape::List(item) => match spell(item, is_request) {
            item if item.contains(' ') => format!("{readonly}({item})[]"),
            item => format!("{readonly}{item}[]"),
        },
        Shape::Tuple(items) if items[..] == [Shape::Number, Shape::Number, Shape::Number] => {
            if is_request {
                "readonly number[]"
            } else {
                "Vector"
            }
            .into()
        }
        Shape::Tuple(items) => format!("{readonly}[{}]", join(items, ", ")),
        Shape::Map(value) => format!("Record<string, {}>", spell(value, is_request)),
        Shape::Object(fields) => {
            let fields: Vec<String> = fields.iter().map(|one| field(one, is_request)).collect();
            format!("{{ {} }}", fields.join("; "))
        }
        Shape::Union(members) => join(members, " | "),
    }
}
