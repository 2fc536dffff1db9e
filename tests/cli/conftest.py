import json
import shlex

import pytest

from tablee.app import main


class CommandLine:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, line):
        status = main(shlex.split(line))
        output = self._capsys.readouterr()
        assert (status, output.err) == (0, "")
        return output.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refuses(self, line):
        status = main(shlex.split(line))
        output = self._capsys.readouterr()
        assert (status != 0, output.out) == (True, "")
        return output.err


@pytest.fixture
def tablee(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "default"))
    return CommandLine(capsys)
