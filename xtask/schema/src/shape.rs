//! JSON Schema, reduced to what a type checker can say.

use std::collections::BTreeMap;

use schemars::SchemaGenerator;
use serde_json::Value;

/// Named types, in the order of their names.
pub type Types = BTreeMap<String, Definition>;

/// Collects these Rust types and all that they hold.
macro_rules! types {
    (requests: [$($request:ty,)*], answers: [$($answer:ty,)*],) => {{
        let settings = schemars::generate::SchemaSettings::default;
        let mut requests = settings().for_deserialize().into_generator();
        let mut answers = settings().for_serialize().into_generator();
        $(requests.subschema_for::<$request>();)*
        $(answers.subschema_for::<$answer>();)*
        // A type that goes both ways is described as it is read, which allows more.
        crate::shape::definitions(answers).chain(crate::shape::definitions(requests)).collect()
    }};
}
pub(crate) use types;

pub struct Definition {
    pub doc: String,
    pub shape: Shape,
    /// Whether callers write it, rather than only read it.
    pub is_request: bool,
}

#[derive(Clone, PartialEq)]
pub enum Shape {
    Any,
    Null,
    Boolean,
    Integer,
    Number,
    Text,
    /// One value, as JSON.
    Literal(String),
    Named(String),
    List(Box<Shape>),
    Tuple(Vec<Shape>),
    /// An object whose keys are any text.
    Map(Box<Shape>),
    Object(Vec<Field>),
    Union(Vec<Shape>),
}

#[derive(Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub doc: String,
    /// Without `Null` if the field is optional, since leaving it out says the same.
    pub shape: Shape,
    pub is_optional: bool,
}

pub fn definitions(mut generator: SchemaGenerator) -> impl Iterator<Item = (String, Definition)> {
    let is_request = generator.contract().is_deserialize();
    let schemas = generator.take_definitions(true).into_iter();
    schemas.map(move |(name, schema)| {
        let definition = Definition {
            doc: doc(&schema),
            shape: shape(&schema),
            is_request,
        };
        (name, definition)
    })
}

impl Shape {
    /// The shapes that it may have: itself, unless it is a union.
    pub fn members(&self) -> &[Shape] {
        match self {
            Self::Union(members) => members,
            single => std::slice::from_ref(single),
        }
    }

    pub fn without_null(&self) -> Shape {
        let members = self.members().iter();
        union(members.filter(|&member| *member != Self::Null).cloned())
    }
}

/// Its description on one line, without the brackets of rustdoc's links.
fn doc(schema: &Value) -> String {
    let text = schema["description"].as_str().unwrap_or_default();
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").replace("[`", "`").replace("`]", "`")
}

fn shape(schema: &Value) -> Shape {
    if let Some(target) = schema["$ref"].as_str() {
        return Shape::Named(target.trim_start_matches("#/$defs/").to_owned());
    }
    if let Some(value) = schema.get("const") {
        return literal(value);
    }
    if let Some(values) = schema["enum"].as_array() {
        return union(values.iter().map(literal));
    }
    if let Some(choices) = schema["anyOf"].as_array().or(schema["oneOf"].as_array()) {
        // A flattened enum adds each variant's fields to those of the struct that holds it.
        let shared = fields(schema);
        return union(choices.iter().map(|choice| match shape(choice) {
            Shape::Object(own) => Shape::Object([shared.clone(), own].concat()),
            other => other,
        }));
    }
    match &schema["type"] {
        Value::Array(kinds) => union(kinds.iter().map(|kind| of_kind(kind, schema))),
        kind => of_kind(kind, schema),
    }
}

fn literal(value: &Value) -> Shape {
    match value {
        Value::Null => Shape::Null,
        value => Shape::Literal(value.to_string()),
    }
}

fn of_kind(kind: &Value, schema: &Value) -> Shape {
    match kind.as_str() {
        Some("null") => Shape::Null,
        Some("boolean") => Shape::Boolean,
        Some("integer") => Shape::Integer,
        Some("number") => Shape::Number,
        Some("string") => Shape::Text,
        Some("array") => match (
            schema["prefixItems"].as_array(),
            schema["maxItems"].as_u64(),
        ) {
            (Some(items), _) => Shape::Tuple(items.iter().map(shape).collect()),
            (None, Some(count)) => Shape::Tuple(vec![shape(&schema["items"]); count as usize]),
            (None, None) => Shape::List(Box::new(shape(&schema["items"]))),
        },
        Some("object") if schema["additionalProperties"].is_object() => {
            Shape::Map(Box::new(shape(&schema["additionalProperties"])))
        }
        Some("object") => Shape::Object(fields(schema)),
        _ => Shape::Any,
    }
}

/// The required fields come first, in the order of their declaration.
fn fields(schema: &Value) -> Vec<Field> {
    let required = schema["required"].as_array();
    let place = |name: &String| required?.iter().position(|one| one == name);
    let field = |(name, property): (&String, &Value)| {
        let is_optional = place(name).is_none();
        // A request's required field is an `Option` in Rust only so that its absence gets a good message.
        let is_never_null = is_optional || property.get("default").is_some();
        let shape = shape(property);
        Field {
            name: name.clone(),
            doc: doc(property),
            shape: if is_never_null {
                shape.without_null()
            } else {
                shape
            },
            is_optional,
        }
    };
    let properties = schema["properties"].as_object().into_iter().flatten();
    let mut fields: Vec<Field> = properties.map(field).collect();
    fields.sort_by_key(|field| place(&field.name).unwrap_or(usize::MAX));
    fields
}

fn union(shapes: impl Iterator<Item = Shape>) -> Shape {
    let members: Vec<Shape> = shapes.flat_map(|shape| shape.members().to_vec()).collect();
    match <[Shape; 1]>::try_from(members) {
        Ok([single]) => single,
        Err(members) => Shape::Union(members),
    }
}
