//! The C# programs, under Mono.

use crate::{assert_page_quotes, cases, command, output, scratch};

const EXAMPLE: &str = "csharp/examples/Hit.cs";
const UNITY: &str = "csharp/examples/UnityCannon.cs";
const GODOT: &str = "csharp/examples/GodotCannon.cs";

fn compile(words: &str, name: &str) {
    let mut mcs = command("mcs", &format!("-warnaserror csharp/Lobshot.cs {words}"));
    output(mcs.arg(format!("-out:{}", scratch(name).display())), "");
}

fn run(source: &str, input: &str) -> String {
    let name = format!("{}.exe", source.replace('/', "-"));
    compile(source, &name);
    output(command("mono", "").arg(scratch(&name)), input)
}

#[test]
#[ignore = "needs Mono"]
fn the_example_hits() {
    let printed = run(EXAMPLE, "");
    assert!(printed.ends_with("missed by 0.000 mm\n"), "{printed}");
    assert_page_quotes("csharp.md", "csharp", &[EXAMPLE, UNITY, GODOT], &printed);
}

#[test]
#[ignore = "needs Mono"]
fn every_class_works() {
    assert_eq!(
        run("csharp/tests/Tests.cs", "").trim(),
        env!("CARGO_PKG_VERSION")
    );
}

#[test]
#[ignore = "needs Mono"]
fn the_shared_cases() {
    cases::check(|questions| run("csharp/tests/Cases.cs", questions));
}

/// Neither engine is at hand, so this shows only that the recipes use Lobshot.cs rightly.
#[test]
#[ignore = "needs Mono"]
fn the_recipes_compile_against_stand_ins() {
    for (symbol, recipe) in [("UNITY_5_3_OR_NEWER", UNITY), ("GODOT", GODOT)] {
        let words = format!("-target:library -define:{symbol} csharp/tests/StandIns.cs {recipe}");
        compile(&words, "recipe.dll");
    }
}
