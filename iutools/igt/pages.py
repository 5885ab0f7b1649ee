"""Drills as a web page, and as notes for Anki. A text's own characters stay text in both."""

import html
import json
import re
from collections.abc import Sequence

from iutools.files import DATA
from iutools.igt.exercises import Drill

# Anki finds sounds and formulas in brackets and after backslashes, and a spreadsheet after signs.
_ACTIVE = re.compile(r"[&<>\"'\[\]{}\\$\t\n]|^[-=+@#]")


def as_page(drills: Sequence[Drill]) -> str:
    """One file, which loads nothing else."""
    items = "\n".join(_item(number, drill) for number, drill in enumerate(drills))
    return (DATA / "exercises.html").read_text("utf-8").replace("<!-- drills -->", items)


def _item(number: int, drill: Drill) -> str:
    text = html.escape
    if drill.options:
        radio = '<label><input type="radio" name="answer" value="{0}"> <bdi>{0}</bdi></label>'
        entry = "".join(radio.format(text(option)) for option in drill.options)
    else:
        entry = (
            f'<input type="text" name="answer" dir="auto" aria-labelledby="q{number}" '
            'autocomplete="off" autocapitalize="off" spellcheck="false">'
        )
    lines = {
        "sentence": drill.sentence,
        "translation": drill.translation,
        "note": " · ".join(drill.notes),
    }
    context = "".join(
        f'<p class="{n}" dir="auto">{text(line)}</p>' for n, line in lines.items() if line
    )
    return (
        f'<li><form data-answers="{text(json.dumps(drill.answers, ensure_ascii=False))}"><fieldset>'
        f'<legend id="q{number}"><b><bdi>{text(drill.stem)}</bdi></b> → {text(drill.cell)}</legend>'
        f'{context}<div class="entry">{entry}<button>Check</button></div>'
        "<output></output></fieldset></form></li>"
    )


def as_anki(drills: Sequence[Drill]) -> str:
    """A text file of Basic notes, with the headers that Anki reads from version 2.1.54."""
    rows = ["#separator:tab", "#html:true", "#columns:Front\tBack"]
    for drill in drills:
        options = " / ".join(drill.options)
        front = [
            f"{drill.stem} → {drill.cell}",
            drill.sentence,
            drill.translation,
            options,
            *drill.notes,
        ]
        sides = (filter(None, front), drill.answers)
        rows.append("\t".join("<br>".join(map(_inert, side)) for side in sides))
    return "\n".join(rows) + "\n"


def _inert(text: str) -> str:
    return _ACTIVE.sub(lambda match: f"&#{ord(match[0])};", text)
