"""A small model of each kind, as it was stored in format 1.

`python -m tests.stored.models` writes the archive. Do that only for a new format version, under a
new name: the point of an old archive is that it never changes.
"""

import json
import shutil
import tarfile
import tempfile
from pathlib import Path

from iutools.models import FORMAT_VERSION
from tests.commands import EXAMPLES, run

FOLDER = Path(__file__).parent
TEXT, WORDS = "--text examples/sample.iu", "--annotated examples/segmented.tsv"
PAIRS = "examples/sample.iu examples/sample.en"
SEGMENT = "echo 'tuktumut nunami' | iu-segment"
TRANSLATE = "head -1 examples/sample.iu | iu-translate"
# How each is trained, and how it is used. A barely trained network's output depends on the CPU.
EXACT = {
    "bpe": ("segmenter --method bpe --merges 20 " + WORDS, SEGMENT),
    "morfessor": ("segmenter --method morfessor " + WORDS, SEGMENT),
    "flatcat": ("segmenter --method flatcat " + WORDS, SEGMENT),
    "compounds": ("segmenter --method compounds " + WORDS, SEGMENT),
    "ensemble": ("segmenter " + WORDS, SEGMENT),
    "merger": (
        "merger --text <(iu-segment examples/sample.iu)",
        "echo nuna mi | iu-segment --undo",
    ),
    "morphology": ("morphology --from-scratch --lexicon examples/roots.tsv " + TEXT, SEGMENT),
    "speller": ("speller " + TEXT, "echo qujanamiik | iu-spell --fix"),
    "ngrams": ("lm -l iu " + TEXT, "head -2 examples/sample.iu | iu-lm"),
    "vectors": (
        "vectors --text <(echo iglu nuna) --size 8 --epochs 99",
        "echo nuna | iu-vectors -m vectors | iu-vectors --undo",
    ),
    "inflector": (
        "inflector --annotated <(iu-igt paradigms examples/glossed.txt)",
        r"printf 'table,cell,form\nx,ROOT,ulu\n' | iu-inflect",
    ),
    "glosser": ("glosser --annotated examples/glossed.txt", r"echo '\t Nunamut' | iu-igt gloss"),
    "phrase": (f"translator {PAIRS} --method phrase", TRANSLATE),
}
LOOSE = {
    "transformer": (f"translator {PAIRS} --size tiny --steps 3 --merges 20", TRANSLATE),
    "analyzer": (r"analyzer --annotated <(printf 'at\ta[P]\n') --epochs 1", "echo at | iu-analyze"),
    "deep2surf": ("deep2surf --method tagger --epochs 1 " + TEXT, "echo nuna+mut | iu-deep2surf"),
}


def use(name, folder):
    return run("bash", "-ec", f"{(EXACT | LOOSE)[name][1]} -m {name}", cwd=folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(EXAMPLES, Path(scratch, "examples"))
        for name, (training, _) in (EXACT | LOOSE).items():
            run("bash", "-ec", f"iu-train {training} -o {name}", cwd=scratch)
        outputs = {name: use(name, scratch) for name in EXACT}
        Path(scratch, "outputs.json").write_text(json.dumps(outputs))
        with tarfile.open(FOLDER / f"format-{FORMAT_VERSION}.tar.xz", "x:xz") as archive:
            for path in sorted(Path(scratch).iterdir()):
                archive.add(path, path.name)
