"""Runs a Python program as if it had been started directly.

Usage: launcher.py helper|solution FILE SHOWN_NAME ARGUMENT...

Python exits with code 1 after an uncaught exception, and a checker rejects an output
with the same code. The launcher gives an uncaught exception a code of its own, so that
a crash is not taken for a verdict. Tracebacks call the file SHOWN_NAME.

A helper can import the files beside it. A solution cannot, as on a site.
"""

import os
import sys
import threading
import types

CRASH_EXIT_CODE = 70
IS_HELPER = sys.argv[1] == "helper"
PROGRAM_FOLDER = os.path.dirname(sys.argv[2])


def main() -> None:
    _launcher, _kind, path, shown_name, *arguments = sys.argv

    sys.excepthook = exit_after_crash
    threading.excepthook = exit_after_crash_in_thread

    # Without this, Python on Windows would end each line with CRLF.
    sys.stdout.reconfigure(newline="\n")

    # The program sees its own arguments, and not the launcher's folder.
    sys.argv = [path, *arguments]
    del sys.path[0]
    if IS_HELPER:
        sys.path.insert(0, PROGRAM_FOLDER)

    with open(path, "rb") as file:
        code = compile(file.read(), shown_name, "exec")
    program = replace_main_module(path)
    exec(code, vars(program))  # noqa: S102


def replace_main_module(path: str) -> types.ModuleType:
    """Makes an empty `__main__` module for the program to run in."""
    program = types.ModuleType("__main__")
    program.__file__ = path

    # The launcher's own module stays loaded, because the exception hooks need it.
    # Its name has a space, so that no `import` finds it.
    sys.modules["the launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    return program


def exit_after_crash(
    kind: type, error: BaseException, trace: types.TracebackType
) -> None:
    """Prints the usual traceback, and ends the whole process, from any thread."""
    # The user may see the missing module beside the solution, and needs the reason.
    if isinstance(error, ModuleNotFoundError) and not IS_HELPER:
        error.msg = f"{error}; the site gets only this file, so paste your modules in"

    # Python looks in `sys.path` for the lines that a traceback quotes.
    sys.path.append(PROGRAM_FOLDER)

    sys.__excepthook__(kind, error, trace)
    sys.stderr.flush()
    os._exit(CRASH_EXIT_CODE)


def exit_after_crash_in_thread(event: "threading.ExceptHookArgs") -> None:
    # In a thread, `sys.exit()` only ends that thread, and is not a crash.
    if event.exc_type is not SystemExit:
        exit_after_crash(event.exc_type, event.exc_value, event.exc_traceback)


main()
