"""`dist/Tablee-Setup.exe` under Wine: install, play, install again, uninstall."""

import shutil
import time

from tests.app.desktop import PATIENCE, PROJECT, eventually

WINE, DRIVE = PROJECT / "packaging/wine.sh", PROJECT / "build/windows/wine/drive_c"


def test_campaigns_outlive_a_reinstallation_and_the_uninstaller(desktop):
    def install():
        return desktop.start(WINE, "dist/Tablee-Setup.exe", "/S").wait(PATIENCE)

    def start():
        return desktop.link_after(lambda: desktop.start(WINE, program / "tablee-window.exe")), desktop.started[-1]

    for earlier in DRIVE.glob("users/*/AppData/Local/tablee"):
        shutil.rmtree(earlier)
    assert install() == 0
    (program,) = DRIVE.glob("users/*/AppData/Local/Programs/Tablee")
    (shortcut,) = DRIVE.glob("users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Tablée.lnk")
    began = time.monotonic()
    link, window = start()
    print(f"The first start took {time.monotonic() - began:.1f} s")
    desktop.play(link)
    assert install() != 0, "It must not install over a program that is running."
    desktop.quit(window)

    (stale := program / "_internal/from-an-older-version.txt").touch()
    assert install() == 0
    assert not stale.exists()
    link, window = start()
    assert desktop.finds_the_table(link)
    desktop.quit(window)

    desktop.start(WINE, program / "uninstall.exe", "/S").wait(PATIENCE)
    eventually(lambda: not (program.exists() or shortcut.exists()))
    assert (program.parents[1] / "tablee/tablee.sqlite3").stat().st_size
