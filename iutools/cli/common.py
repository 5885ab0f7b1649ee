"""What all commands share: help, version, options, and how they fail."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import click

from iutools import __version__
from iutools.errors import UserError
from iutools.segmenters.settings import DEFAULT_MERGES

PATH = click.Path(path_type=Path, allow_dash=True, readable=False)
COUNT = click.IntRange(min=1)
POSITIVE = click.FloatRange(min=0, min_open=True)

input_files = click.argument("files", nargs=-1, type=PATH)
language_option = click.option(
    "-l",
    "--language",
    metavar="LANG",
    default="iu",
    help="iu, ess, kl, git, en, da, or und (any other).",
)
jobs_option = click.option(
    "-j", "--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Use N processes."
)
cores_option = click.option(
    "-j", "--jobs", metavar="N", type=click.IntRange(1, 256), help="Use N cores; by default, all."
)
languages_option = click.option(
    "-l",
    "--languages",
    metavar="LANG,LANG",
    callback=lambda _, __, codes: (codes or "").replace(",", " ").replace("-", " ").split(),
    help="The files' languages; by default, what their names end in.",
)
text_option = click.option(
    "--text", "texts", metavar="FILE", type=PATH, multiple=True, help="Raw text, or a word list."
)
annotated_option = click.option(
    "--annotated", metavar="FILE", type=PATH, multiple=True, help="Segmented words to learn from."
)
merges_option = click.option(
    "--merges", metavar="N", type=COUNT, default=DEFAULT_MERGES, help="BPE merges."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", metavar="N", type=click.IntRange(0, 2**31), default=1, help="Seed for random choices."
)


def model_option(
    help_text: str, *, required: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "-m", "--model", metavar="DIR", type=PATH, required=required, help=help_text
    )


models_option = click.option(
    "-m", "--model", "models", metavar="DIR", type=PATH, multiple=True, help="Score this model."
)
markdown_option = click.option("--markdown", is_flag=True, help="Print a Markdown table.")


def _find_lexicons(_: click.Context, __: click.Parameter, paths: tuple[Path, ...]) -> list[Path]:
    if not paths:
        return []
    from iutools.corpus.download import locate

    return list(map(locate, paths))


lexicon_option = click.option(
    "--lexicon",
    "lexicons",
    metavar="FILE",
    type=PATH,
    multiple=True,
    callback=_find_lexicons,
    help="More roots: a table of root, class and gloss; or nrc-lexicon, after iu-corpus get.",
)
morphology_option = model_option("A model from iu-train morphology; by default, the bundled one.")
script_option = click.option(
    "--script",
    type=click.Choice(["roman", "syllabics"], case_sensitive=False),
    help="By default, the one that each word was typed in.",
)


class Command(click.Command):
    """Reports a user's mistake in one line, and dies as Unix filters do."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["context_settings"] = {"help_option_names": ["-h", "--help"], "show_default": True}
        super().__init__(*args, **kwargs)
        click.version_option(__version__, message="%(prog)s (iutools) %(version)s")(self)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            _die_of(signal.SIGPIPE)
        except KeyboardInterrupt:
            _die_of(signal.SIGINT)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise UserError(place + (error.strerror or str(error))) from None
        return result

    def main(self, args: Sequence[str] | None = None, *rest: Any, **extra: Any) -> NoReturn:
        name = Path(sys.argv[0]).name
        for stream, errors in ((sys.stdout, "strict"), (sys.stderr, "backslashreplace")):
            stream.reconfigure(encoding="utf-8", errors=errors, newline="\n")  # type: ignore[union-attr]
        logging.basicConfig(format=f"{name}: %(message)s")
        logging.getLogger("iutools").setLevel(logging.INFO)
        # Commands make many small objects and few cycles, so frequent collection only costs time.
        gc.set_threshold(200_000)
        # Unwinding, rather than dying on the spot, removes half-written files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        extra["standalone_mode"] = False
        try:
            sys.exit(super().main(args, *rest, **extra))
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            sys.exit(error.exit_code)
        except click.ClickException as error:
            _fail(f"{name}: {' '.join(error.format_message().split())} (see -h)", error.exit_code)
        except UserError as error:
            _fail(f"{name}: {error}", 1)


class Group(Command, click.Group):
    command_class = Command


def commands_in(*modules: ModuleType) -> list[click.Command]:
    members = (member for module in modules for member in vars(module).values())
    return [member for member in members if isinstance(member, click.Command)]


def _fail(message: str, status: int) -> NoReturn:
    print(message, file=sys.stderr)
    # If output cannot be written, as on a full disk, Python would say so again as it exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _die_of(number: signal.Signals) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    sys.exit(128 + number)
