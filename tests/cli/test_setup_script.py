"""Which Python `scripts/setup` picks, among stand-ins that only tell their version."""

import shutil
import subprocess
from pathlib import Path

import pytest

SETUP = Path(__file__).parents[2] / "scripts" / "setup"
PYTHON = """\
case "$1 $2" in
    -c*) echo {minor} ;;
    "-m venv") mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
esac
"""
LINUX, INTEL_MAC = ("Linux", "x86_64", ""), ("Darwin", "x86_64", "15.1")
OLD_MAC, NEW_MAC = ("Darwin", "arm64", "13.6"), ("Darwin", "arm64", "15.1")


@pytest.fixture
def set_up(tmp_path, program):
    """Runs the script on a machine with these Pythons, of which the first is `python3`."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("bash", "cmp", "cp", "cut", "dirname", "mkdir"):
        (programs / name).symlink_to(program(name))
    (tmp_path / "scripts").mkdir()
    (tmp_path / "pyproject.toml").touch()
    script = shutil.copy(SETUP, tmp_path / "scripts")

    def run(machine, minors):
        system, processor, version = machine
        scripts = {f"python3.{minor}": PYTHON.format(minor=minor) for minor in minors}
        scripts["python3"] = PYTHON.format(minor=minors[0])
        scripts["uname"] = f'[ "$1" = -s ] && echo {system} || echo {processor}'
        scripts["sw_vers"] = f"echo {version}"
        for name, text in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{text}")
            (programs / name).chmod(0o755)
        return subprocess.run([script], env={"PATH": str(programs)}, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("machine", "minors", "picked"),
    [
        (LINUX, [12, 14], 12),
        (LINUX, [15, 14, 12], 14),
        (LINUX, [9, 11], 11),
        (LINUX, [15], 15),
        (NEW_MAC, [14, 13], 14),
        (OLD_MAC, [14, 13], 13),
        (INTEL_MAC, [14, 12], 12),
    ],
)
def test_a_python_with_wheels_is_preferred(set_up, tmp_path, machine, minors, picked):
    result = set_up(machine, minors)
    assert (result.returncode, "is newer" in result.stderr) == (0, picked == 15)
    assert f"echo {picked} " in (tmp_path / ".venv/bin/python").read_text()


def test_without_a_usable_python_the_versions_are_named(set_up):
    result = set_up(INTEL_MAC, [9])
    assert (result.returncode, "3.11 to 3.13" in result.stderr) == (1, True)
