"""Every command on one line, a usual input and ten times that; and its library function."""

import time
from pathlib import Path

from tests.benchmarks.timing import DATA, WORK, shell

# Each has a command, what it reads, how many lines are usual, and Python for the same job: the
# module, what makes the object `it`, and what is done with `lines` or `text`.
JOBS = [
    ("iu-normalize", "iu", 5000, "text.normalize", "normalizer()", "it(text)"),
    ("iu-normalize --to syllabics", "roman", 5000, "text.normalize", "normalizer(to='syllabics')", "it(text)"),
    ("iu-normalize -l ess --to cyrillic", "ess", 4000, "text.normalize", "normalizer('ess', 'cyrillic')", "it(text)"),
    ("iu-tokenize", "iu", 5000, "text.tokenize", "tokenize", "[*map(it, lines)]"),
    ("iu-segment", "iu", 5000, "segmenters.methods", "open_segmenter()[1]", "it(text)"),
    ("iu-deep2surf", "deep", 5000, "segmenters.morphology", "surface_filter(load_morphology())", "it(text)"),
    ("iu-analyze", "iu", 200, "morphology.analyzer", "Analyzer(load_morphology())", "it.rank(list(set(text.split())))"),
    ("iu-spell --fix", "iu", 3000, "spelling.checker", "open_checker()", "it.fix(lines)"),
    ("iu-lm -m lm", "iu", 5000, "lm.model", "LanguageModel(WORK / 'lm')", "it.score(lines)"),
    ("iu-vectors -m vectors", "morphemes", 2000, "lm.vectors", "load_vectors(WORK / 'vectors')", "it.encode_lines(lines)"),
    ("iu-translate --to en", "iu", 200, "translation.translator", "Translator(bundled_translator('en'))", "it.translate(lines)"),
    ("iu-mbleu FILE <", "iu", 1000, "scoring.translation", "Scorer", "it([lines]).score(lines)"),
    ("iu-corpus words", "iu", 5000, "corpus.wordlist", "WordFilter('iu')", "it.words(lines)"),
    ("iu-corpus align sentences -l iu,iu --no-split FILE", "iu", 500, "alignment.sentences", "align_sentences", "it([lines, lines], ['iu', 'iu'])"),
    ("iu-inflect <", "roots", 20, "morphology.inflection", "Inflector(load_morphology())", "[*map(it.paradigms, lines)]"),
    ("iu-igt paradigms", "igt", 350, "igt.paradigms", "build_tables", "it(parse_igt('', lines))"),
    ("iu-igt gloss -m glosser", "unglossed", 280, "igt.glosser", "Glosser(WORK / 'glosser')", "it.gloss(parse_igt('', lines))"),
]  # fmt: skip


def prepare() -> None:
    lezgi = DATA.resolve() / "glossing/Lezgi"
    shell(
        f"""awk '!seen[$0]++' train.iu | tail -50000 > all.roman
        iu-normalize --to syllabics all.roman > all.iu; iu-segment --to deep all.iu > all.deep
        tr ' ' '\\n' < all.deep | sed -n '/[a-z]/s/@@//p' > all.morphemes
        grep '/1[nv]$' all.morphemes | awk '!seen[$0]++' > all.roots
        gzip -dc {DATA.resolve()}/yupik/text.ess.gz > all.ess
        cp {lezgi}/lez-train-track2-uncovered all.igt; grep -v '^.g' all.igt > all.unglossed
        head -20000 train.iu | iu-train lm --text - -l iu --segmenter morphology -o lm
        iu-train vectors --epochs 1 -o vectors
        iu-train glosser --annotated {lezgi}/lez-dev-track2-uncovered -o glosser"""
    )


def _in_python(path: Path, module: str, make: str, call: str) -> float:
    text = path.read_text("utf-8").removesuffix("\n")
    scope = {"WORK": WORK, "text": text, "lines": text.split("\n")}
    exec("from iutools.morphology.model import load_morphology", scope)
    exec("from iutools.igt.formats import parse_igt", scope)
    exec(f"from iutools.{module} import *\nit = {make}", scope)
    start = time.perf_counter()
    exec(call, scope)
    return time.perf_counter() - start


def scaling() -> None:
    prepare()
    print(
        "\n| command | usual lines | one line | usual | ten times | its memory | usual, in Python |"
    )
    print("|---" * 7 + "|")
    for command, kind, usual, *python in JOBS:
        timings = []
        for size in (4 if kind in ("igt", "unglossed") else 1, usual * 10, usual):
            shell(f"head -{size} all.{kind} > part.{kind}")
            timings.append(shell(f"{command} FILE".replace("FILE", f"part.{kind}")))
        one, large, middle = timings
        times = (f"{timing.seconds:.2f} s" for timing in (one, middle, large))
        name = command.replace(" FILE", "").removesuffix(" <")
        library = _in_python(WORK / f"part.{kind}", *python)
        cells = f"`{name}`", f"{usual:,}", *times, f"{large.megabytes:.0f} MB", f"{library:.2f} s"
        print(f"| {' | '.join(cells)} |", flush=True)
