"""Runs a helper: launcher.py FILE SHOWN_NAME ARGUMENT...

An uncaught exception exits 1, as a rejection does. Here it gets a code of its own.
"""

import os
import sys
import threading
import types

CRASHED = 70


def crash(kind: type, error: BaseException, trace: types.TracebackType) -> None:
    sys.__excepthook__(kind, error, trace)
    sys.stderr.flush()
    os._exit(CRASHED)


def crash_in_thread(event: "threading.ExceptHookArgs") -> None:
    if event.exc_type is not SystemExit:
        crash(event.exc_type, event.exc_value, event.exc_traceback)


def main() -> None:
    sys.excepthook = crash
    threading.excepthook = crash_in_thread
    sys.stdout.reconfigure(newline="\n")
    _, path, shown_name, *arguments = sys.argv
    sys.argv = [path, *arguments]
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as file:
        code = compile(file.read(), shown_name, "exec")
    helper = types.ModuleType("__main__")
    helper.__file__ = path
    sys.modules["launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = helper
    exec(code, vars(helper))  # noqa: S102


main()
