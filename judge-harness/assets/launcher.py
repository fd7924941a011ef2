"""Runs a Python program as if it had been started directly.

Usage: launcher.py helper|solution FILE SHOWN_NAME ARGUMENT...

Python exits with code 1 after an uncaught exception, but a checker also exits with
code 1 to reject an output. This launcher uses a different exit code for an uncaught
exception, so that a crash is not mistaken for a verdict.

Tracebacks show SHOWN_NAME as the name of FILE.

A helper, such as a checker, can import the other files in its folder. A solution
cannot, because the online judge gets only one file.
"""

import os
import sys
import threading
import types

CRASH_EXIT_CODE = 70
IS_HELPER = sys.argv[1] == "helper"
UNIX_MODULES = ["fcntl", "resource", "termios"]
PROGRAM_FOLDER = os.path.dirname(sys.argv[2])


def main() -> None:
    _launcher, _kind, path, shown_name, *arguments = sys.argv

    sys.excepthook = exit_after_crash
    threading.excepthook = exit_after_crash_in_thread
    sys.unraisablehook = exit_after_crash_in_low_level_thread

    # Without this, Python on Windows would end each line with CRLF.
    sys.stdout.reconfigure(newline="\n")

    # Remove the launcher's arguments from `sys.argv`, and its folder from `sys.path`.
    sys.argv = [path, *arguments]
    del sys.path[0]
    if IS_HELPER:
        sys.path.insert(0, PROGRAM_FOLDER)

    # The site runs Windows. `None` makes an `import` of the module fail.
    if "JUDGE_NO_UNIX_MODULES" in os.environ:
        sys.modules.update(dict.fromkeys(UNIX_MODULES))

    with open(path, "rb") as file:
        code = compile(file.read(), shown_name, "exec")
    program = replace_main_module(path)
    exec(code, vars(program))  # noqa: S102


def replace_main_module(path: str) -> types.ModuleType:
    """Creates an empty `__main__` module, in which the user's program will run."""
    program = types.ModuleType("__main__")
    program.__file__ = path

    # Keep this script's own module loaded, because its exception hooks are still used.
    # The new name contains a space, so that no `import` statement can find the module.
    sys.modules["the launcher"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    return program


def exit_after_crash(
    kind: type, error: BaseException, _trace: types.TracebackType
) -> None:
    """Prints a traceback, and ends the whole process. Any thread may call this."""
    # The missing module may exist in the solution's real folder. Explain to the user
    # why the solution still cannot import it.
    if isinstance(error, ModuleNotFoundError) and not IS_HELPER:
        error.msg = f"{error}; the site gets only this file, so copy the module into it"
        if error.name in UNIX_MODULES:
            error.msg = f"the site judges on Windows, which has no module {error.name}"

    # To print source lines in a traceback, Python searches `sys.path` for the file.
    sys.path.append(PROGRAM_FOLDER)

    remove_launcher_frames(error)
    sys.__excepthook__(kind, error, error.__traceback__)
    sys.stderr.flush()
    os._exit(CRASH_EXIT_CODE)


def remove_launcher_frames(error: BaseException) -> None:
    """Makes the traceback of `error` start in the user's code, not in this script."""
    trace = error.__traceback__
    while trace is not None and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    error.__traceback__ = trace


def exit_after_crash_in_thread(event: "threading.ExceptHookArgs") -> None:
    # In a thread, `sys.exit()` only ends that thread, and is not a crash.
    if event.exc_type is not SystemExit:
        exit_after_crash(event.exc_type, event.exc_value, event.exc_traceback)


def exit_after_crash_in_low_level_thread(event: "sys.UnraisableHookArgs") -> None:
    # This hook gets the crashes of threads that the module `_thread` has started. It
    # also gets harmless errors, such as those in `__del__`.
    if "in thread started by" in (event.err_msg or ""):
        exit_after_crash(event.exc_type, event.exc_value, event.exc_traceback)
    sys.__unraisablehook__(event)


main()
