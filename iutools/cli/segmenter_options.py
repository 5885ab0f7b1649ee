"""The settings of segmentation methods, as options of iu-train and inside iu-eval's --method."""

from collections.abc import Callable
from typing import Any

import click

from iutools.cli.common import COUNT, POSITIVE, merges_option
from iutools.errors import UserError
from iutools.segmenters.methods import METHODS
from iutools.segmenters.settings import Settings


def _choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


_OPTIONS: dict[str, tuple[Any, str]] = {
    "method": (_choice(*METHODS), "By default, ensemble with --annotated, and else bpe."),
    "learn-from": (_choice("both", "text", "annotated"), "text makes a method unsupervised."),
    "morph-types": (COUNT, "Morfessor family: aim at a lexicon of this size."),
    "perplexity": (POSITIVE, "FlatCat and its kin: an affix has this many neighbours."),
    "max-words": (COUNT, "Morfessor family: learn from so many of the commonest words."),
    "epochs": (POSITIVE, "transformer, srnn: by default, as suits the number of words."),
    "labels": (_choice("fine", "coarse"), "srnn: learn morphemes' ids, or only their classes."),
    "unknown": (click.IntRange(min=0), "srnn: labels seen at most this often become unknown."),
    "analyses": (_choice("all", "single"), "srnn: single leaves out words that have several."),
    "first": (click.STRING, "cascade, informed-bpe: a method, a model's folder, or morphology."),
    "second": (_choice(*METHODS), "cascade: the method for what the first leaves."),
    "vocabulary": (COUNT, "cascade: the most distinct pieces in the text."),
}
_METAVARS = {"method": "NAME", "second": "NAME", "first": "NAME|DIR"}


def setting_options(command: Callable[..., None]) -> Callable[..., None]:
    command = merges_option(command)
    for name, (kind, text) in reversed(_OPTIONS.items()):
        default = getattr(Settings, name.replace("-", "_"))
        metavar = _METAVARS.get(name, None if isinstance(kind, click.Choice) else "N")
        option = click.option(f"--{name}", type=kind, metavar=metavar, default=default, help=text)
        command = option(command)
    return command


def parse_method(text: str, seed: int) -> Settings:
    """`flatcat:perplexity=10,learn-from=text`"""
    name, _, settings = text.partition(":")
    arguments = [f"--{item.strip()}" for item in [f"method={name}", *settings.split(",")] if item]
    parser = click.command(add_help_option=False)(setting_options(lambda: None))
    try:
        return Settings(**parser.make_context("", arguments).params, seed=seed)
    except click.UsageError as error:
        raise UserError(f"--method {text}: {' '.join(error.format_message().split())}") from None
