//! The C header, and the same declarations in C#, from the sources of bindings/c.
//!
//! csbindgen is not used for C#, because it writes unsafe code with raw pointers. Lobshot.cs has to
//! compile in a Unity project as it comes, and its structs are its public interface.

use std::fs;

use heck::ToUpperCamelCase;
use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, Item, Lit, ReturnType, Type, Visibility};

use crate::{NOTICE, Outcome};

/// It is written by hand down to the line `MARK`.
pub const CSHARP_FILE: &str = "bindings/csharp/Lobshot.cs";
const MARK: &str = "// The rest of this file mirrors lobshot.h.";

/// The objects of the library, for which C# has classes that are safe handles.
const CLASSES: [&str; 6] = ["Game", "Gun", "Route", "Stepper", "Turret", "World"];
/// The types that those classes hide.
const HIDDEN: [&str; 3] = ["Acceleration", "AccelerationKind", "GameSettings"];

pub fn header() -> Outcome<String> {
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("bindings/c/cbindgen.toml")?)
        .with_src("bindings/c/src/lib.rs")
        .generate()?
        .write(&mut text);
    // Rust's heading reads oddly in C.
    Ok(String::from_utf8(text)?.replace("// # Safety\n//\n//", "// Requires:"))
}

pub fn csharp() -> Outcome<String> {
    let sources = fs::read_dir("bindings/c/src")?.map(|entry| Ok(entry?.path()));
    let mut sources = sources.collect::<Outcome<Vec<_>>>()?;
    sources.sort();
    let (mut types, mut imports) = (String::new(), String::new());
    for source in sources {
        for item in syn::parse_file(&fs::read_to_string(source)?)?.items {
            types.extend(value_type(&item));
            imports.extend(import(&item).map(|line| format!("        {line}\n")));
        }
    }
    let file = fs::read_to_string(CSHARP_FILE)?;
    let (by_hand, _) = file
        .split_once(MARK)
        .ok_or("Lobshot.cs has lost its mark")?;
    Ok(format!(
        "{by_hand}{MARK}\n// {NOTICE}\nnamespace Lobshot\n{{\n{types}    \
         static partial class Native\n    {{\n{imports}    }}\n}}\n"
    ))
}

/// An enum or a struct that has a `repr`.
fn value_type(item: &Item) -> Option<String> {
    let (attributes, kind, name, members): (_, _, _, String) = match item {
        Item::Enum(item) => {
            let variants = item.variants.iter().map(|variant| {
                let value = variant.discriminant.as_ref().map(|(_, value)| text(value));
                let (doc, name) = (summary(8, &variant.attrs), &variant.ident);
                Some(format!("{doc}        {name} = {},\n", value?))
            });
            (
                &item.attrs,
                "enum",
                &item.ident,
                variants.collect::<Option<_>>()?,
            )
        }
        Item::Struct(item) => {
            let fields = item.fields.iter().map(field).collect();
            (&item.attrs, "partial struct", &item.ident, fields)
        }
        _ => return None,
    };
    attributes.iter().find(|one| one.path().is_ident("repr"))?;
    let (doc, name) = (summary(4, attributes), value(&name.to_string()));
    let access = if name.starts_with("Raw") {
        "internal"
    } else {
        "public"
    };
    Some(format!(
        "{doc}    {access} {kind} {name}\n    {{\n{members}    }}\n\n"
    ))
}

/// An `i32` holds the enumeration that its comment names, as in "A `LobshotAxis`.", or else a flag.
fn field(field: &syn::Field) -> String {
    let (raw, kind) = (text(&field.ident), text(&field.ty));
    let (name, doc) = (raw.to_upper_camel_case(), summary(8, &field.attrs));
    let comment = comment(&field.attrs);
    match comment.split('`').find(|word| word.starts_with("Lobshot")) {
        Some(named) if kind == "i32" => format!("        public {} {name};\n", value(named)),
        None if kind == "i32" => format!(
            "        int {raw};\n{doc}        \
             public bool {name} {{ get => {raw} != 0; set => {raw} = value ? 1 : 0; }}\n"
        ),
        _ => format!("{doc}        public {} {name};\n", value(&kind)),
    }
}

/// An exported function, a callback's type or a constant.
fn import(item: &Item) -> Option<String> {
    let returned = |output: &ReturnType| match output {
        ReturnType::Default => "void".to_owned(),
        ReturnType::Type(_, kind) => value(&text(kind)),
    };
    match item {
        Item::Fn(item) if item.sig.abi.is_some() => {
            let inputs = item.sig.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(one) => {
                    Some(format!("{} @{}", parameter(&text(&one.ty)), text(&one.pat)))
                }
                FnArg::Receiver(_) => None,
            });
            let (name, inputs) = (&item.sig.ident, inputs.collect::<Vec<_>>().join(", "));
            let output = returned(&item.sig.output);
            Some(format!(
                "[DllImport(Name, CallingConvention = C)] public static extern {output} {name}({inputs});"
            ))
        }
        Item::Type(item) if matches!(item.vis, Visibility::Public(_)) => {
            let written = item.ty.to_token_stream().to_string();
            let optional = written
                .strip_prefix("Option <")?
                .trim_end_matches(['>', ',', ' ']);
            let Ok(Type::BareFn(callback)) = syn::parse_str(optional) else {
                return None;
            };
            let inputs = callback.inputs.iter().map(|input| {
                let name = text(&input.name.as_ref().map(|(name, _)| name));
                match text(&input.ty).split_once("Lobshot") {
                    Some((_, pointee)) => format!("ref {pointee} @{name}"),
                    None => format!("{} @{name}", value(&text(&input.ty))),
                }
            });
            let (name, inputs) = (&item.ident, inputs.collect::<Vec<_>>().join(", "));
            let output = returned(&callback.output);
            Some(format!(
                "[UnmanagedFunctionPointer(C)] public delegate {output} {name}({inputs});"
            ))
        }
        Item::Const(item) if matches!(item.vis, Visibility::Public(_)) => Some(format!(
            "public const int {} = {};",
            item.ident,
            text(&item.expr)
        )),
        _ => None,
    }
}

/// A reference is passed by `ref` or `out`, and a raw pointer to values is an array.
fn parameter(kind: &str) -> String {
    let inside = |start: &str| Some(value(kind.strip_prefix(start)?.trim_end_matches('>')));
    let class_or = |name: String, other: String| {
        if CLASSES.contains(&name.as_str()) {
            name
        } else {
            other
        }
    };
    if let Some(written) = inside("Option<&mutMaybeUninit<") {
        format!("out {written}")
    } else if let Some(name) = inside("Option<&mut").or(inside("Option<&")) {
        class_or(name.clone(), format!("ref {name}"))
    } else if let Some(name) = inside("*const") {
        class_or(name.clone(), format!("{name}[]"))
    } else if let Some(name) = inside("*mut").filter(|name| name != "c_void") {
        class_or(name.clone(), format!("[Out] {name}[]"))
    } else {
        value(kind)
    }
}

/// The C# type that has the layout of this Rust one.
fn value(kind: &str) -> String {
    let is_pointer = kind.starts_with('*') || kind.contains("Box<") || kind.ends_with("Function");
    match kind.trim_start_matches("Lobshot") {
        _ if is_pointer => "IntPtr",
        "f64" => "double",
        "i32" => "int",
        "u32" => "uint",
        "u64" => "ulong",
        "usize" => "UIntPtr",
        "c_char" => "byte",
        name if HIDDEN.contains(&name) => return format!("Raw{name}"),
        name => name,
    }
    .to_owned()
}

/// Source text, without spaces.
fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "")
}

fn comment(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(line),
            ..
        }) => Some(line.value()),
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn summary(indent: usize, attributes: &[Attribute]) -> String {
    let comment = comment(attributes)
        .replace('&', "&amp;")
        .replace('<', "&lt;");
    match comment.trim() {
        "" => String::new(),
        words => format!("{:indent$}/// <summary>{words}</summary>\n", ""),
    }
}
