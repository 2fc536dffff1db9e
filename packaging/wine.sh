#!/usr/bin/env bash
# Run a Windows program under Wine 10, with a drive of its own in build/windows/.
# Wine 8 lacks a library that Python needs, so an older system gets a Debian trixie root, which takes being root.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
root=${TABLEE_WINE_ROOT:-$project/build/trixie}
export WINEPREFIX=$project/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8
mkdir -p "$WINEPREFIX"

if [[ $(wine --version 2>/dev/null) =~ ^wine-[1-9][0-9] ]]; then
  exec wine "$@"
fi
if [ "$(id -u)" != 0 ]; then
  echo "This needs Wine 10 or later, or root in order to install it apart from the system." >&2
  exit 1
fi
if [ ! -x "$root/usr/lib/wine/wine64" ]; then
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' | grep -v security | sed -n 1p)
  debootstrap --variant=minbase trixie "$root" "$mirror" >&2
  cp -r /etc/apt/apt.conf.d "$root/etc/apt/"
  chroot "$root" apt-get install -y -qq --no-install-recommends wine wine64 libfreetype6 fonts-wine >&2
fi
# The mounts are this command's own, and end with it.
exec unshare --mount bash -ec '
  root=$1 project=$2 && shift 2
  for folder in /proc /dev /tmp "$project"; do
    mkdir -p "$root$folder" && mount --rbind "$folder" "$root$folder"
  done
  exec chroot "$root" env --chdir="$project" /usr/lib/wine/wine64 "$@"
' wine "$root" "$project" "$@"
