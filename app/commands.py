"""Writes a command so that it runs as shown, in the shell that started the dashboard."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from askgrade.warehouse import warehouse_path

_PROGRAMS = ("askgrade", "dbt")


def runnable(command: str) -> str:
    """Name the program's file if it is not on the PATH, and the warehouse if one was chosen."""
    program, _, arguments = command.partition(" ")
    if program not in _PROGRAMS or not arguments:
        return command
    own = Path(sys.executable).with_name(program)
    found = shutil.which(program)
    if own.exists() and not (found and own.samefile(found)):
        is_below = Path.cwd() in own.parent.parents
        program = shlex.quote(str(own.relative_to(Path.cwd()) if is_below else own))
    if os.environ.get("ASKGRADE_WAREHOUSE"):
        program = f"ASKGRADE_WAREHOUSE={shlex.quote(str(warehouse_path()))} {program}"
    return f"{program} {arguments}"
