import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from frontdesk.appliance import places

SHIPPED = Path(__file__).parents[2] / "systemd"
UNITS = sorted(file.name for file in [*SHIPPED.glob("*.service"), *SHIPPED.glob("*.timer")])


def analyse(*words):
    return subprocess.run(["systemd-analyze", *map(str, words)], capture_output=True, text=True)


def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    units = shutil.copytree(SHIPPED, tmp_path / "units")
    for unit in units.glob("*.service"):  # the programs are not installed here
        unit.write_text(re.sub(r"(?m)^(Exec\w+=\+?)\S+", r"\1/bin/true", unit.read_text()))
    verdict = analyse("verify", "--recursive-errors=no", *(units / name for name in UNITS))
    assert (verdict.returncode, verdict.stderr) == (0, "")


@pytest.mark.parametrize("unit", [name for name in UNITS if "User=" in (SHIPPED / name).read_text()])
def test_each_sandbox_scores_two_or_better(unit):
    report = analyse("security", "--offline=true", SHIPPED / unit).stdout
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 2.0


def test_the_units_and_the_installer_agree_on_every_place():
    known = [place for place in vars(places).values() if isinstance(place, Path)] + [places.SETTINGS.parent]
    text = "".join(file.read_text() for file in SHIPPED.rglob("*") if file.is_file())
    for path in map(Path, re.findall(r"/(?:opt|etc|var)/[\w/.-]+", text.replace("frontdesk-audio", "frontdesk"))):
        assert any(path.is_relative_to(place) for place in known), path
        if path.is_relative_to(source := places.PROGRAM / "source"):
            assert (SHIPPED.parent / path.relative_to(source)).exists()


@pytest.mark.parametrize(("program", "nightly", "upgrade"), [('touch "$3"', 30, 5), ("exit 2", 40, 9)])
def test_old_backups_go_only_once_a_new_one_is_made(tmp_path, program, nightly, upgrade):
    (tmp_path / "frontdesk").write_text(f"#!/bin/sh\n{program}\n")
    (tmp_path / "frontdesk").chmod(0o755)
    for kind, copies in (("nightly", 40), ("upgrade", 9), ("by-hand", 1)):
        for year in range(2020 - copies, 2020):
            (tmp_path / f"{kind}-{year}.sqlite").touch()
    subprocess.run(["sh", SHIPPED / "backup.sh"], cwd=tmp_path, env={"PATH": f"{tmp_path}:{os.defpath}"})
    assert [len(list(tmp_path.glob(f"{kind}-*"))) for kind in ("nightly", "upgrade")] == [nightly, upgrade]
    assert len(list(tmp_path.glob("*-2019.sqlite"))) == 3
