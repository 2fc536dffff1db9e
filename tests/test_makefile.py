"""`make run` with a Python that is too old, as Apple's is."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
OLD_PYTHON = f"""#!/bin/sh
exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 6); $2"
"""


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda *words: subprocess.run(["make", *words], cwd=tmp_path, capture_output=True, text=True, check=False)


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OLD_PYTHON)
    path.chmod(0o755)
    return path


def test_an_old_python_is_named_and_leaves_nothing_behind(make, tmp_path):
    done = make("run", f"PYTHON={old_python(tmp_path / 'python3')}")
    assert done.returncode != 0
    assert "needs Python 3.11" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_environment_of_an_old_python_is_made_again_and_a_good_one_is_kept(make, tmp_path):
    python, installed = old_python(tmp_path / ".venv/bin/python"), tmp_path / ".venv/runnable"
    installed.touch()
    assert make("environment", f"PYTHON={sys.executable}").returncode == 0
    assert not installed.exists()
    assert subprocess.check_output([python, "-c", "import sys; print(sys.version)"], text=True).strip() == sys.version
    installed.touch()
    assert make("environment", "PYTHON=false").returncode == 0
    assert installed.exists()
