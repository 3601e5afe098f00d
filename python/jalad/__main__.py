"""python -m jalad FILE CLASS runs a bot as an outside player."""

import argparse
import importlib
import os
import sys
from pathlib import Path

from .bot import claim_output
from .program import LOADING, MODULE_PATH


def main() -> None:
    parser = argparse.ArgumentParser("python -m jalad", description=__doc__)
    parser.add_argument("file", type=Path, help="a Python file")
    parser.add_argument("bot", help="a subclass of jalad.Bot in it")
    arguments = parser.parse_args()

    folder, names = arguments.file.absolute().parent, [arguments.file.stem]
    while (folder / "__init__.py").exists():
        folder, names = folder.parent, [folder.name, *names]
    sys.path.insert(0, str(folder))
    sys.path += filter(None, os.environ.get(MODULE_PATH, "").split(os.pathsep))
    claim_output()
    os.environ[LOADING] = "1"
    module = importlib.import_module(".".join(names))
    del os.environ[LOADING]
    getattr(module, arguments.bot)().run()


if __name__ == "__main__":
    main()
