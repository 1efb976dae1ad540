"""Words the failure of a step for the user."""

from askgrade.errors import AskgradeError

_ERROR_PREFIX = f"{AskgradeError.__module__}.{AskgradeError.__name__}: "
_MAKE_ROOM = "Make room beside the warehouse, and build again."
_REMEDIES = {
    "Out of Memory": "Build again with a higher memory_limit, such as --set memory_limit=16GiB.",
    "No space left on device": _MAKE_ROOM,
    "File too large": _MAKE_ROOM,
}


def cause_of(step: str, message: str | None) -> str:
    """What went wrong, without dbt's wrapping or a traceback."""
    _, is_ours, message = (message or "").rpartition(_ERROR_PREFIX)
    lines = [line.strip() for line in message.strip().splitlines()]
    if is_ours:
        return "\n".join(lines)
    for sign, remedy in _REMEDIES.items():
        if sign in message:
            return f"The step {step} failed: {sign}. {remedy}"
    return "\n".join([f"The step {step} failed:", *lines[-3:]])
