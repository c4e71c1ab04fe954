//! Puts a module's functions in the order of their names, and drops the names.
//!
//! The generator orders them by size. With each generic function's copies side by side, gzip finds
//! what they share, and the download is 2% smaller.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

/// The same module, reordered.
pub fn by_name(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut own, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => own = functions.count(),
            Payload::CustomSection(section) => names.extend(function_names(&section)?),
            _ => {}
        }
    }
    let mut order: Vec<u32> = (0..own).collect();
    order.sort_by_key(|place| names.get(&(imported + place)));
    let indices = order.iter().map(|old| imported + old).zip(imported..);
    let mut reorder = Reorder {
        new_indices: indices.collect(),
        order,
    };
    let mut module = Module::new();
    reorder.parse_core_module(&mut module, Parser::new(0), bytes)?;
    Ok(module.finish())
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>, Error> {
    let mut names = Vec::new();
    if let KnownCustom::Name(lists) = section.as_known() {
        for list in lists {
            if let Name::Function(functions) = list? {
                for function in functions {
                    names.push(function.map(|function| (function.index, function.name))?);
                }
            }
        }
    }
    Ok(names)
}

struct Reorder {
    /// The old place of each of the module's own functions, in the new order.
    order: Vec<u32>,
    /// By the old index. Imported functions keep theirs.
    new_indices: HashMap<u32, u32>,
}

impl Reencode for Reorder {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indices.get(&old).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for place in &self.order {
            functions.function(types[*place as usize]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for place in self.order.clone() {
            self.parse_function_body(code, bodies[place as usize].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}
