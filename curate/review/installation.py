"""Label Studio's own virtual environment. It needs `openai<2`, so it cannot share ours."""

import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from curate.errors import CurateError
from curate.files.folders import cache_folder
from curate.progress import log

VERSION = "1.23.2"
_SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


def environment() -> Path:
    return cache_folder() / f"label-studio-{VERSION}"


def install() -> Path:
    """The `label-studio` program, installed first unless an earlier installation ran to its end."""
    folder = environment()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "installed").exists():
            log.info("Installing Label Studio %s into %s (800 MB, once)", VERSION, folder)
            shutil.rmtree(folder, ignore_errors=True)
            for command in _commands(folder):
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                if done.returncode:
                    raise CurateError(f"Installing Label Studio failed:\n{(done.stderr or done.stdout)[-2000:]}")
            (folder / "installed").touch()
    return folder / _SCRIPTS / "label-studio"


def _commands(folder: Path) -> list[list[str]]:
    python, package = str(folder / _SCRIPTS / "python"), f"label-studio=={VERSION}"
    if uv := shutil.which("uv", path=str(Path(sys.executable).parent)) or shutil.which("uv"):
        return [
            [uv, "venv", "--python", sys.executable, str(folder)],
            [uv, "pip", "install", "--compile-bytecode", "-p", python, package],
        ]
    return [[sys.executable, "-m", "venv", str(folder)], [python, "-m", "pip", "install", package]]
