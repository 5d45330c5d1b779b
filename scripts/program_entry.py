"""The stand-alone program. With no arguments, as after a double click, it opens in the browser."""

import ctypes
import os
import sys
import webbrowser

from lanrace.cli import main

# PyInstaller points this at its own libraries, which the browser and the sound player must not load.
os.environ.pop("LD_LIBRARY_PATH", None)
if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
    os.environ["LD_LIBRARY_PATH"] = before
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "win32":
    # Windows hands PyInstaller's library folder on to other programs too. An added folder stays in this one.
    os.add_dll_directory(os.path.dirname(os.path.abspath(__file__)))
    ctypes.windll.kernel32.SetDllDirectoryW(None)

# lanrace asks this of `sys.executable`, which is this program.
if sys.argv[1:4] == ["-P", "-m", "webbrowser"]:
    webbrowser.open_new_tab(sys.argv[-1])
else:
    main(sys.argv[1:] or ["--browser", "--straight-in"])
