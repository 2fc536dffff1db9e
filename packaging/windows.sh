#!/usr/bin/env bash
# Build dist/Tablee-Setup.exe, on Windows or, through Wine, on Debian.
set -euo pipefail
cd "$(dirname "$0")/.."
work=build/windows
python=${PYTHON:-python3}

if [ "${OS:-}" = Windows_NT ]; then
  packaging/native.sh "$work"
else
  for tool in micromamba makensis; do
    command -v $tool >/dev/null || { echo "This needs $tool on the PATH." >&2; exit 1; }
  done
  if [ ! -f $work/python/python.exe ]; then
    micromamba create --quiet --yes --platform win-64 --prefix "$PWD/$work/python" --channel conda-forge python=3.12
    for record in "$work"/python/conda-meta/*.json; do
      package=$("$python" -c 'import json, sys; print(json.load(sys.stdin)["extracted_package_dir"])' <"$record")
      [ ! -d "$package/info/licenses" ] || cp -r "$package/info/licenses" "${record%.json}.licences"
    done
  fi
  # pip would read each requirement's conditions for this system, and uv reads them for Windows.
  "$python" -m venv $work/tools
  $work/tools/bin/pip install --quiet --disable-pip-version-check uv
  $work/tools/bin/uv pip install --quiet --python $work/tools/bin/python --target $work/python/Lib/site-packages \
    --python-platform x86_64-pc-windows-msvc --python-version 3.12 --link-mode copy --reinstall-package tablee \
    --constraint requirements.lock --requirement packaging/requirements.txt '.[discord,pdf]'
  WINEPATH=$(tr / '\\' <<<"Z:$PWD/$work/python/Library/bin") \
    packaging/wine.sh $work/python/python.exe packaging/build.py $work/work $work </dev/null 2>&1 | cat
fi

version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' src/tablee/__init__.py)
mkdir -p dist
makensis -V2 -INPUTCHARSET UTF8 -DAPP=../$work/Tablee -DICON=../$work/work/icon.ico -DVERSION="$version" \
  -DOUT=../dist/Tablee-Setup.exe packaging/installer.nsi
