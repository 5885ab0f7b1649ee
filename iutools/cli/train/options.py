"""Options that the training commands share."""

from collections.abc import Callable

import click

from iutools.cli.common import PATH, POSITIVE

output_option = click.option(
    "-o", "--output", metavar="DIR", type=PATH, required=True, help="The model folder to make."
)
texts_option = click.option(
    "--text", "texts", metavar="FILE", type=PATH, multiple=True, required=True, help="Raw text."
)
modern_option = click.option(
    "--modern-text",
    "modern_texts",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="More text, in the spelling that is to be followed.",
)
epochs_option = click.option(
    "--epochs", metavar="N", type=POSITIVE, help="By default, as suits the method and the data."
)
licence_option = click.option(
    "--licence", default="not stated", help="The training data's licence, for model.json."
)


def annotated_files(help_text: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--annotated", metavar="FILE", type=PATH, multiple=True, required=True, help=help_text
    )
