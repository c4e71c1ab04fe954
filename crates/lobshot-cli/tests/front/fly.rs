use crate::*;

#[test]
fn flying_an_aimed_shot_lands_on_its_target() {
    for shooter in [
        "--game godot --from 3,1,2 --speed 30 --barrel 2 --wind 1,0,2 --shooter-velocity 0,1,2",
        "--game minecraft-potion --player 3,1,2 --speed 1.5",
        "--game pybullet --from 3,1,2 --speed 50",
    ] {
        let shot = &json(&format!("aim {shooter} --to -12,-2,9"))["shots"][0];
        let flown = json(&format!(
            "fly {shooter} --pitch {} --yaw {} --ground -2",
            shot["pitch"], shot["yaw"]
        ));
        assert_eq!(flown["ending"], "lands");
        assert_near(point(&flown["end"]["position"]), [-12.0, -2.0, 9.0], 1e-4);
    }
}

#[test]
fn the_state_at_a_time_and_the_path_follow_the_step() {
    let flown = json("fly --game godot --from 0,0,0 --velocity 20,5,0 --time 2");
    assert_eq!(
        (
            flown["ending"].as_str(),
            flown["path"].as_array().unwrap().len()
        ),
        (Some("flying"), 121)
    );
    for moment in flown["path"].as_array().unwrap() {
        assert_near(
            point(&moment["position"]),
            GODOT.after([0.0; 3], [20.0, 5.0, 0.0], number(&moment["ticks"])),
            1e-4,
        );
    }
    assert!(number(&flown["end"]["elevation"]) < -30.0);
}

#[test]
fn the_ending_is_told() {
    for (line, words) in [
        (
            "vacuum --from 0,20 --speed 10 --angle 24.3 --ground 0",
            "Lands at 22.62",
        ),
        (
            "godot-2d --from 0,100 --speed 500 --angle 30 --ground 400",
            ", 400 after",
        ),
        (
            "vacuum --from 0,0,0 --speed 20 --angle 45 --wall 5,0,-1,6,50,1",
            "Hits an obstacle at 5,",
        ),
        (
            "minecraft-tnt --from 0,0,0 --speed 5 --angle 80",
            "Expires at",
        ),
        (
            "vacuum --gravity 0 --from 0,0,0 --speed 1 --angle 10",
            "never comes down",
        ),
        ("vacuum --from 0,5,0 --speed 1 --angle -10", "at once"),
    ] {
        let ran = run(&format!("fly --game {line}"));
        assert!(
            ran.status == 0 && format!("{}{}", ran.out, ran.err).contains(words),
            "{line}: {}{}",
            ran.out,
            ran.err
        );
    }
}

#[test]
fn what_a_pasted_line_also_holds_is_used_or_named() {
    let pasted = "/execute~in~minecraft:overworld~run~tp~@s~0.50~64.00~0.50~90.0~-40.0";
    let fly = "fly --game minecraft-pearl --player";
    let typed = json(&format!("{fly} 0.5,64,0.5 --pitch -40 --yaw 90"));
    assert_eq!(json(&format!("{fly} {pasted}"))["end"], typed["end"]);
    assert!(!run(&format!("{fly} {pasted}")).err.contains("angles"));
    assert!(
        run(&format!("{fly} {pasted} --pitch -9 --yaw 0"))
            .err
            .contains("its angles")
    );
    assert!(run(&format!("{fly} 0,64,0")).err.contains("give a pitch"));

    let aim = format!("aim --game minecraft-pearl --player {pasted} --to");
    let mob = run(&format!(
        "{aim} /summon~pig~9.50~64.00~3.25~{{Motion:~[0.1d,~0.0d,~0.0d]}}"
    ));
    assert!(
        mob.err.contains("motion (a velocity of 0.1,0,0/t)"),
        "{}",
        mob.err
    );
    let block = run(&format!(
        "{aim} /execute~in~the_end~run~setblock~9~64~3~stone"
    ));
    assert!(
        block.out.contains("Aimed at 9.5, 64.5, 3.5.") && block.err.contains("is in `the_end`")
    );
}
