"""The manual, the example and the type hints are true."""

import doctest
import runpy
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import lobshot
import pytest
from lobshot import _options, _reading

FOLDER = Path(__file__).parents[1]


def test_the_manual() -> None:
    manual = doctest.testfile(
        str(FOLDER / "../../docs/python.md"), module_relative=False, encoding="utf-8"
    )
    for result in (manual, doctest.testmod(lobshot)):
        assert result.attempted and not result.failed


def test_the_example_hits(capsys: pytest.CaptureFixture[str]) -> None:
    runpy.run_path(str(FOLDER / "examples/pymunk_turret.py"), run_name="__main__")
    assert "Hit the drone" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("function", "hints"),
    [
        (lobshot.aim, _options.AimOptions),
        (lobshot.fly, _options.FlyOptions),
        (lobshot.cannon, _options.CannonOptions),
        (lobshot.fly_cannon, _options.FlyCannonOptions),
        (lobshot.design, _options.DesignOptions),
        (lobshot.firing_table, _options.TableOptions),
        (lobshot.trace, _options.TraceOptions),
    ],
)
def test_every_hinted_keyword_is_taken(function: Callable[..., object], hints: Any) -> None:
    for keyword in hints.__optional_keys__:
        with pytest.raises(ValueError, match=f"^{keyword}: "):
            function(**{keyword: float("nan")})


def test_the_result_classes_have_every_field_of_the_json(monkeypatch: pytest.MonkeyPatch) -> None:
    def compare(built: Any, data: Any) -> None:
        if isinstance(data, dict):
            names = {field.name.rstrip("_"): field.name for field in fields(built)}
            for key, value in data.items():
                compare(getattr(built, names[key]), value)
        elif isinstance(data, list):
            for pair in zip(built, data, strict=True):
                compare(*pair)
        else:
            assert built == data

    pairs, build = [], _reading.build
    monkeypatch.setattr(
        _reading, "build", lambda name, data: pairs.append((build(name, data), data))
    )
    gun: dict[str, Any] = {"mount": (0, 0, 0), "length": 8, "material": "steel"}
    lobshot.cannon(target=(0, 0, 300), target_velocity=(0.1, 0, 0), rpm=[16], **gun)
    lobshot.cannon(target=(0, 0, 300), landed=(1, 0, 290), charges=4, **gun)
    lobshot.fly_cannon(pitch=30, charges=2, **gun)
    lobshot.firing_table(charges=2, **gun)
    lobshot.fly(game="minecraft-arrow", player=(0, 0, 0), angle=5)
    assert len(pairs) == 5
    for pair in pairs:
        compare(*pair)
