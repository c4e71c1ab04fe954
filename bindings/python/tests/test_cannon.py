"""Create Big Cannons."""

import shutil
from pathlib import Path
from typing import Any

import lobshot
import pytest

GUN: dict[str, Any] = {"mount": (-664, 2, -22), "length": 25, "charges": 8, "mod_version": "0.5.2"}
TARGET = (-800, 10, 480)


def test_a_shot_that_was_seen_to_hit_in_the_game() -> None:
    answer = lobshot.cannon(target=TARGET, **GUN)
    assert [shot.pitch for shot in answer.shots] == pytest.approx([24.70, 39.02], abs=0.005)
    assert answer.best is answer.shots[0]
    assert (answer.best.yaw, answer.best.charges) == pytest.approx((15.16, 8), abs=0.005)
    flight = lobshot.fly_cannon(pitch=answer.best.pitch, yaw=answer.best.yaw, ground=10.5, **GUN)
    assert flight.end.position == pytest.approx(answer.target, abs=1e-5)


def test_an_int_is_a_block_and_a_float_is_exact() -> None:
    assert lobshot.cannon(target=(-800, 10.0, 480), **GUN).target == (-799.5, 10.0, 480.5)


def test_gearshifts_add_up_to_the_angle_reached() -> None:
    shot = lobshot.cannon(mount=(0, 0, 0), length=8, target=(0, 0, 300), rpm=[256, 16, 1]).best
    assert shot and shot.gearshifts and shot.reached and shot.scatter
    shaft = sum(
        line.angle * (1 if line.modifier * line.rpm > 0 else -1) for line in shot.gearshifts.pitch
    )
    assert abs(shaft) / 8 == pytest.approx(shot.reached.pitch)
    assert shot.reached.pitch == pytest.approx(shot.pitch, abs=0.07)


def test_a_refusal_names_a_load_that_hits() -> None:
    answer = lobshot.cannon(pivot=(0.0, 0.0, 0.0), length=8, charges=4, target=(0.0, 0.0, 605.0))
    assert not answer and answer.best is None
    assert (answer.refused[0].reason, answer.refused[0].charges_that_hit) == ("out_of_range", 5)


def test_a_reply_aims_at_the_traced_source() -> None:
    seen = [(0, -740.7, 141.4, 266.6), (40, -790.1, 161.7, 450.9), (80, -823.1, 109.1, 574.2)]
    traced = lobshot.trace(sightings=seen, source_height=12, reply=True, mount=TARGET, length=16)
    assert traced.origin and traced.reply and traced.reply.best
    assert traced.reply.target == traced.origin.position


def test_a_log_goes_from_shot_to_shot(tmp_path: Path) -> None:
    gun: dict[str, Any] = {"mount": (-664, 2, -22), "length": 16, "charges": 5}
    first = lobshot.cannon(target=TARGET, **gun)
    again = lobshot.cannon(target=TARGET, log=first.log, **gun).best
    assert again and again.shaft and (again.shaft.pitch, again.shaft.yaw) == (0, 0)

    assert first.log.angles
    pitch, yaw = first.log.angles
    fell = lobshot.fly_cannon(pitch=pitch, yaw=yaw, ground=10.5, charge_power=1.9, **gun).end
    table, saved = tmp_path / "landings.csv", tmp_path / "fort.toml"
    table.write_text(",".join(map(str, [pitch, yaw, 5, *fell.position])))
    saved.write_text('mount = "-664,2,-22"\nlength = 16\ncharges = 5\n')
    lobshot.cannon(gun=saved, target=TARGET, landings=table, save=True)
    row = {"pitch": pitch, "yaw": yaw, "landed": fell.position}
    for answer in (
        lobshot.cannon(gun=saved, target=TARGET),
        lobshot.cannon(target=TARGET, landings=[row], **gun),
        lobshot.cannon(target=TARGET, log=first.log, landed=fell.position, **gun),
    ):
        assert answer.correction and answer.correction.charge_power == pytest.approx(1.9)


def test_a_firing_table() -> None:
    (row,) = lobshot.firing_table(length=8, charges=5, start=605, stop=605, step=5).rows
    assert row.low and row.high
    assert (row.low.pitch, row.high.pitch) == pytest.approx((16.45, 47.34), abs=0.005)


def test_a_design_obeys_the_servers_config(tmp_path: Path) -> None:
    best = lobshot.design(range=900, within=5).designs[0]
    assert (best.material, best.breech, best.charges) == ("nethersteel", "screw", 7)
    config = tmp_path / "createbigcannons-server.toml"
    config.write_text("[cannons]\nmaxCannonLength = 12\n")
    assert lobshot.design(range=900, server_config=config).designs == ()
    with pytest.raises(ValueError, match="allows 12 blocks"):
        lobshot.cannon(mount=(0, 64, 0), length=16, target=(0, 64, 400), server_config=config)


def test_saved_guns_and_datapacks(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    folder = tmp_path / "pack"
    shell = folder / "data/createbigcannons/munition_properties/projectiles/he_shell.json"
    shell.parent.mkdir(parents=True)
    shell.write_text('{"gravity": -0.025, "drag": 0.01}')
    archive = shutil.make_archive(str(folder), "zip", folder)
    saved = tmp_path / "guns/bertha.toml"
    saved.parent.mkdir()
    saved.write_text('mount = "0,64,0"\nlength = 8\ncharges = 2\ndatapacks = ["../pack.zip"]\n')
    monkeypatch.setenv("LOBSHOT_HOME", str(tmp_path))
    ways: list[dict[str, Any]] = [{"gun": "bertha"}, {"gun": saved}]
    ways += [{"mount": (0, 64, 0), "length": 8, "datapacks": [pack]} for pack in (folder, archive)]
    for way in ways:
        answer = lobshot.cannon(target=(0, 64, 300), charges=4, **way)
        assert (answer.assumed.gravity, answer.shots[0].charges) == (0.025, 4)
        change = answer.assumed.datapacks[0].changes[0]
        assert (change.key, change.from_, change.to) == ("gravity", -0.05, -0.025)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"facing": "suoth"}, "did you mean `south`"),
        ({"length": -3}, "length: "),
        ({"charges": 2.5}, "charges: "),
        ({"mount": (1, 2)}, "lacks a coordinate"),
        ({"gun": "no/such.toml"}, "no/such.toml"),
        ({"datapacks": ["no/such.zip"]}, "no/such.zip"),
    ],
)
def test_bad_input_is_a_value_error_that_names_it(changes: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        lobshot.cannon(target=TARGET, **{**GUN, **changes})


def test_a_world_gives_the_ground_and_names_unknown_land(tmp_path: Path) -> None:
    def tag(kind: int, name: str, value: bytes) -> bytes:
        return bytes([kind, 0, len(name)]) + name.encode() + value

    def one(name: str, compound: bytes) -> bytes:
        return tag(9, name, b"\n\0\0\0\1" + compound + b"\0")

    stone = tag(10, "block_states", one("palette", tag(8, "Name", b"\0\5stone")) + b"\0")
    sections = one("sections", tag(1, "Y", b"\3") + stone)
    chunk = b"\3" + tag(10, "", tag(8, "Status", b"\0\4full") + sections + b"\0")
    # Every entry of the table points at the one chunk.
    table = b"\0\0\2\1" * 1024 + bytes(4096)
    (tmp_path / "r.0.0.mca").write_bytes(table + len(chunk).to_bytes(4, "big") + chunk)

    answer = lobshot.cannon(mount=(9, 64, 9), length=12, target=(300, 300), world=tmp_path)
    assert answer and answer.target == (300.5, 64, 300.5)
    away = lobshot.cannon(mount=(9, 64, 9), length=12, target=(-300, 64, 9), world=tmp_path)
    assert not away and "unknown land" in away.advice
    arrow = lobshot.fly(game="minecraft-arrow", origin=(9, 80, 9), pitch=0, world=tmp_path)
    assert (arrow.ending, round(arrow.end.position[1], 6)) == ("lands", 64)
