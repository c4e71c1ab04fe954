//! The pages about games agree with the presets and the recipe.

use lobshot::games;

const GAMES: &str = include_str!("../../../docs/games.md");

#[test]
fn every_preset_is_listed_with_its_evidence() {
    for game in games::all() {
        let evidence = format!("{:?}", game.evidence).to_lowercase();
        let row = format!("| `{}` | {evidence} |", game.name);
        assert!(GAMES.contains(&row), "docs/games.md lacks {row}");
    }
}

#[test]
fn the_textbook_shot_comes_down_where_the_page_says() {
    let section = GAMES.split_once("### The 45° shot").unwrap().1;
    let rows = section.lines().filter(|line| line.starts_with("| "));
    let rows: Vec<Vec<&str>> = rows
        .map(|row| row.split_terminator('|').skip(1).collect())
        .collect();
    assert!(rows[0].len() > 1 && rows[0].len() == rows[1].len());
    for (name, cell) in rows[0].iter().zip(&rows[1]) {
        let game = games::by_name(name.trim_matches([' ', '`'])).unwrap();
        let metre = if game.name == "unreal" { 100.0 } else { 1.0 };
        let part = (game.gravity * 40.0 * metre / 2.0).sqrt();
        let mut velocity = game.angles.up.map(|share| share * part);
        velocity[0] = part;
        let rule = game.rule().unwrap();
        let landing = rule.fly([0.0; 3], velocity).unwrap().landing(0.0).unwrap();
        let stated: f64 = cell
            .trim_matches([' ', 'm'])
            .replace('−', "-")
            .parse()
            .unwrap();
        assert!(
            (landing.position[0] / metre - 40.0 - stated).abs() <= 0.005,
            "{name}"
        );
    }
}

#[test]
fn the_bevy_page_quotes_the_recipe() {
    let recipe = include_str!("../../../proofs/engines/avian/src/bin/recipe.rs");
    let blocks: Vec<&str> = include_str!("../../../docs/bevy.md")
        .split("```rust\n")
        .collect();
    assert!(blocks.len() > 1);
    for block in &blocks[1..] {
        for line in block.lines().take_while(|line| *line != "```") {
            assert!(recipe.contains(line.trim()), "the recipe lacks `{line}`");
        }
    }
}
