import os
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test works in an empty folder, where a bot's process finds this package."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(PACKAGE))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture(params=["builtin", "stratagus"])
def engine(request):
    if request.param == "stratagus" and not os.environ.get("JALAD_STRATAGUS"):
        pytest.skip("JALAD_STRATAGUS is not set")
    return request.param
