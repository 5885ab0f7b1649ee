"""The one exception that commands report without a traceback."""

from importlib.util import find_spec


class UserError(Exception):
    """A mistake in a user's input or options. Its message is one line that names the cause."""


def require_extra(extra: str, module: str) -> None:
    if not find_spec(module):
        raise UserError(f"this needs {module}: in the iutools folder, pip install '.[{extra}]'")
