"""The one exception that commands report without a traceback."""

from importlib.util import find_spec


class UserError(Exception):
    """A mistake in a user's input or options. Its message is one line that names the cause."""


def require_extra(extra: str, *modules: str) -> None:
    if missing := " and ".join(module for module in modules if not find_spec(module)):
        remedy = f"pip install '.[{extra}]' or make install-all"
        raise UserError(f"this needs {missing}: in the iutools folder, {remedy}")
