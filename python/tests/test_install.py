"""The package in a new virtual environment, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jalad.program import find_program

USE = """
import jalad, pathlib
assert pathlib.Path(jalad.__file__).with_name("py.typed").exists()
print(jalad.__file__, jalad.play("homestead", "idle", "soldier-rush")["result"])
"""


@pytest.mark.parametrize("source", ["{}/python", "git+file://{}#subdirectory=python"])
def test_it_installs_with_pip_and_finds_the_checkouts_program(tmp_path, source):
    checkout = tmp_path / "checkout"
    leftovers = shutil.ignore_patterns("build", "*.egg-info", ".*", "__pycache__")
    shutil.copytree(Path(__file__).parents[1], checkout / "python", ignore=leftovers)
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "all"]):
        subprocess.run([*git, *words], check=True)
    (checkout / "build").mkdir()
    (checkout / "build/jalad").symlink_to(find_program())

    bare = {"PATH": os.defpath}
    venv = [sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv"]
    subprocess.run(venv, check=True)
    pip = ["venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, source.format(checkout)], check=True, env=bare)
    file, result = subprocess.check_output(["venv/bin/python", "-c", USE], env=bare).split()
    assert b"/venv/" in file
    assert result == b"win"
