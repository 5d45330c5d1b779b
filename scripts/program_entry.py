"""The stand-alone program. With no arguments, as after a double click, it opens in the browser."""

import os
import sys
import webbrowser

from lanrace.cli import main

# PyInstaller points this at its own libraries, which the browser and the sound player must not load.
os.environ.pop("LD_LIBRARY_PATH", None)
if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = before
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

# lanrace asks this of `sys.executable`, which is this program.
if sys.argv[1:4] == ["-P", "-m", "webbrowser"]:
    webbrowser.open_new_tab(sys.argv[-1])
else:
    main(sys.argv[1:] or ["--browser", "--straight-in"])
