"""The examples in the documentation run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tablee.app import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path))
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
    for command in re.findall(r"^tablee (?!serve)(.*)", text, re.MULTILINE):
        assert main(shlex.split(command, comments=True)) == 0, command
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
