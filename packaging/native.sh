#!/usr/bin/env bash
# Build the app for this system into the folder given. It has an environment of its own, so that it carries no
# development tool.
set -euo pipefail
cd "$(dirname "$0")/.."
dist=$1
python=${PYTHON:-python3}
work=build/native
[ "${OS:-}" != Windows_NT ] || work=$dist

if ! "$python" -c 'import tkinter' 2>/dev/null; then
  echo "The app's window needs Tk, which $python lacks. On Debian, install python3-tk." >&2
  exit 1
fi
"$python" -m venv "$work/environment"
bin=$(dirname "$(ls "$work"/environment/{bin/python,Scripts/python.exe} 2>/dev/null || true)")
"$bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
  --constraint requirements.lock --requirement packaging/requirements.txt '.[discord,pdf]'
"$bin/python" packaging/build.py "$work/work" "$dist"
