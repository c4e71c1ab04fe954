//! The manual's sessions are what the command prints, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::{command, file};

/// The parts of a Markdown page that tests look at.
#[derive(Default)]
struct Page {
    /// Each `$ ` line of a `console` block, with the lines shown under it.
    commands: Vec<(String, String)>,
    links: Vec<String>,
    /// The headings, as GitHub spells them in a link.
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let source = fs::read_to_string(path).unwrap().replace('\r', "");
        let (mut page, mut text, mut is_session) = (Self::default(), String::new(), false);
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(kind)) => {
                    is_session = kind == CodeBlockKind::Fenced("console".into());
                    text = "\n".to_owned();
                }
                Event::Text(words) | Event::Code(words) => text.push_str(&words),
                Event::End(TagEnd::Heading(_)) => {
                    text.retain(|letter| letter.is_alphanumeric() || " -_".contains(letter));
                    page.anchors.push(text.to_lowercase().replace(' ', "-"));
                }
                Event::End(TagEnd::CodeBlock) if is_session => {
                    for command in text.split("\n$ ").skip(1) {
                        let (line, shown) = command.split_once('\n').unwrap_or((command, ""));
                        page.commands.push((line.to_owned(), shown.to_owned()));
                    }
                }
                _ => {}
            }
        }
        page
    }
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let folders = ["", "docs", "bindings/wasm", "proofs/released"];
    let entries = folders.map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = entries.into_iter().flatten().map(|it| it.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

/// Each page runs in an empty folder of its own, where `$ cat` writes the file that it shows. A
/// command that is shown without its output must only succeed.
#[test]
fn the_manuals_commands_print_the_manuals_output() {
    let (mut compared, mut faults) = (0, Vec::new());
    for path in pages() {
        let name = path.file_name().unwrap().display();
        let folder = tempfile::tempdir_in(file("")).unwrap();
        for (line, shown) in Page::read(&path).commands {
            let words = shlex::split(&line.replace("cargo run --release --", "lobshot")).unwrap();
            match words[0].as_str() {
                "cat" => fs::write(folder.path().join(&words[1]), shown + "\n").unwrap(),
                "lobshot" => {
                    let mut lobshot = command("");
                    lobshot.args(&words[1..]).current_dir(&folder);
                    let ran = lobshot.env("LOBSHOT_HOME", folder.path()).output().unwrap();
                    let printed = String::from_utf8(ran.stdout).unwrap();
                    let is_right = match shown.trim_end() {
                        "" => ran.status.success(),
                        shown => printed.trim_end() == shown,
                    };
                    compared += 1;
                    if !is_right {
                        let errors = String::from_utf8_lossy(&ran.stderr);
                        faults.push(format!("{name}: $ {line}\n{printed}{errors}"));
                    }
                }
                // The npm package's own tests run these.
                "node" => {}
                _ => faults.push(format!("{name}: no test runs `{line}`")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared >= 20, "only {compared} commands were found");
}

/// bash, PowerShell and cmd agree only on plain words and on text between double quotes.
#[test]
fn the_manuals_commands_mean_the_same_in_every_shell() {
    let is_portable = |(index, part): (usize, &str)| match index % 2 {
        0 => part
            .chars()
            .all(|it| it.is_alphanumeric() || " -_.,/:=%+".contains(it)),
        _ => !part.contains(['$', '`', '\\', '%', '!']),
    };
    let commands = pages()
        .into_iter()
        .flat_map(|path| Page::read(&path).commands);
    let faulty: Vec<String> = commands
        .map(|(line, _)| line)
        .filter(|line| !line.split('"').enumerate().all(is_portable))
        .collect();
    assert!(faulty.is_empty(), "{faulty:#?}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut checked, mut broken) = (0, Vec::new());
    for path in pages() {
        let links = Page::read(&path).links;
        for link in links.iter().filter(|link| !link.starts_with("http")) {
            let (name, anchor) = link.split_once('#').unwrap_or((link, ""));
            let goal = match name {
                "" => path.clone(),
                _ => path.with_file_name(name),
            };
            let has_anchor = || Page::read(&goal).anchors.iter().any(|it| it == anchor);
            checked += 1;
            if !(goal.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(checked >= 50, "only {checked} links were found");
}
