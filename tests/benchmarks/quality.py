"""`make results`: the quality figures in docs/results.md. Name parts to run only those."""

import json
import re
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import correlation, fmean

from iutools.files import read_lines
from iutools.morphology.gold import read_gold
from iutools.morphology.learning import count_queries
from iutools.scoring.translation import Scorer
from iutools.text.words import has_letter
from iutools.translation.documents import align_documents
from tests.benchmarks.alignment import bead_f1, link_scores, spoiled_documents
from tests.commands import execute, lines_of, real_data, run, write

NEWSTEST_HANSARD_LINES = 1566
MODERN_DEV = slice(2517, 3017)
# Each fold is applied on top of those before it, until a word and its round trip are the same.
CAUSES = {
    "capitals, or the shape of an apostrophe": [("[’ʼ]", "'")],
    "ł, or what dialects have for it; h for s": [("h", "s"), ("ł", "t"), ("(?<=[qkt])s(?=u)", "t")],
    "assimilated or older cluster": [
        ("ng", "ŋ"),
        (r"[ptkgmnŋslbvj]([^aiu])", r"\1\1"),
        ("ss", "tt"),
    ],
    "q for r, or r for q": [("r(?=[^aiu])", "q")],
    "a consonant doubled, or lost from a cluster": [(r"[^aiu]+([^aiu])", r"\1")],
    "vowel length": [(r"([aiu])\1+", r"\1")],
    "final consonant": [("[^aiu]$", "")],
}
FREE_IN_CYRILLIC = [
    ("(?<=[мнң])ь(?![яю])", ""),
    ("(?<=[лсзь])я̄", "ā"),
    ("(?<=[лсзь])ю̄", "ӯ"),
    ("(?<=[лсзь])я", "а"),
    ("(?<=[лсзь])ю", "у"),
]


def pipe(lines, *commands):
    text = "\n".join(lines)
    for command in commands:
        text = run(*command.split(), stdin=text + "\n")
    return text.split("\n")


def cause(word, result):
    pair = word.lower(), result.lower()
    for name, folds in CAUSES.items():
        for pattern, replacement in folds:
            pair = [re.sub(pattern, replacement, side) for side in pair]
        if pair[0] == pair[1]:
            return name
    return "another form of a morpheme, or a wrong analysis"


def round_trip(name, lines):
    tokens = " ".join(pipe(lines, "iu-normalize", "iu-tokenize")).split()
    deep = pipe(tokens, "iu-segment --to deep")
    rows = list(zip(tokens, deep, pipe(deep, "iu-deep2surf"), strict=True))
    words = [row for row in rows if re.search("[a-z]", row[0], re.IGNORECASE)]
    long = [ids for word, ids, _ in words if sum(map(str.isalpha, word)) >= 4]
    analysed = [ids for ids in long if re.search(r"/[\d?a-z]+(-|@@|$)", ids)]
    print(f"\n{name}: {len(rows):,} tokens, {len(words):,} with letters")
    print(f"  words of 4+ letters analysed: {len(analysed) / len(long):.1%}", end="")
    print(f"; on a guessed root: {sum('/?' in ids for ids in analysed) / len(long):.1%}")
    for label, group in (("tokens", rows), ("tokens with letters", words)):
        print(f"  {label} identical: {sum(a == b for a, _, b in group) / len(group):.1%}")
    for reason, count in Counter(cause(a, b) for a, _, b in rows if a != b).most_common():
        print(f"    {count / len(rows):5.1%} of tokens: {reason}")


def morphology_dev():
    round_trip("newsdev2020, held out", lines_of(real_data("wmt20/newsdev2020.iu"))[MODERN_DEV])


def morphology():
    path = real_data("nrc-gold/gold.tsv")
    print(run("iu-eval", "analyzer", path, "--folds", 10))
    gold = read_gold([path])
    attested = count_queries(read_lines(real_data("hansard/train.iu.gz")))
    deep = ["@@ ".join(piece.id for piece in entry.analyses[0]) for entry in gold]
    pairs = list(zip((e.word.lower() for e in gold), pipe(deep, "iu-deep2surf"), strict=True))
    same = sum(a == b for a, b in pairs) / len(gold)
    known = sum(a == b or b in attested for a, b in pairs) / len(gold)
    print(f"gold deep forms that give the gold word: {same:.1%}; or one attested: {known:.1%}")
    lines = lines_of(real_data("wmt20/newstest2020.iu"))
    round_trip("newstest2020", lines)
    round_trip("its Hansard", lines[:NEWSTEST_HANSARD_LINES])
    round_trip("its news", lines[NEWSTEST_HANSARD_LINES:])


def score(name, output, reference, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder) / "reference", *reference)
        report = json.loads(
            run("iu-mbleu", "--json", *options, path, stdin="\n".join(output) + "\n")
        )
    print(name, *(f"{metric} {entry['score']:.1f}" for metric, entry in report.items()), sep="  ")


def checked_translation(source, reference, to):
    """Also print how many numbers survive, and how well the confidence follows chrF."""
    rows = [line.split("\t") for line in pipe(source, f"iu-translate --to {to} --scores")]
    output = [text for _, text in rows]
    numbers = [
        number in re.findall(r"\d+", text)
        for line, text in zip(source, output, strict=True)
        for number in re.findall(r"\d+", line)
    ]
    chrf = Scorer([reference], to).score(output)["chrf"].sentence_scores()
    fit = correlation([float(confidence) for confidence, _ in rows], chrf)
    print(f"to {to}: {fmean(numbers):.1%} of {len(numbers)} numbers kept; Pearson's r {fit:.2f}")
    return output


def translation():
    iu, en = (lines_of(real_data(f"hansard/test.{language}")) for language in ("iu", "en"))
    english = pipe(iu, "iu-translate --to en", "iu-tokenize -l en")
    score("hansard/test to English", english, en, "-l", "en", "--lowercase")
    score("hansard/test to Inuktitut", pipe(en, "iu-translate --to iu", "iu-tokenize"), iu)
    iu, en = (lines_of(real_data(f"wmt20/newstest2020.{language}")) for language in ("iu", "en"))
    english = checked_translation(iu, en, "en")
    inuktitut = checked_translation(en, iu, "iu")
    halves = {"Hansard": slice(NEWSTEST_HANSARD_LINES), "news": slice(NEWSTEST_HANSARD_LINES, None)}
    for name, part in {"all": slice(None), **halves}.items():
        score(f"newstest2020 ({name}) to English", english[part], en[part], "-l", "en")
        score(
            f"newstest2020 ({name}) to Inuktitut",
            inuktitut[part],
            iu[part],
            "--script",
            "syllabics",
        )


def spelling():
    rows = [line.split("\t") for line in lines_of(real_data("nrc-gold/spelling.tsv"))[1:]]
    words, meant = [row[0] for row in rows], [row[2].split(" | ") for row in rows]
    found = execute("iu-spell", "--json", stdin="\n".join(words)).stdout.splitlines()
    found = {entry["line"] - 1: entry for entry in map(json.loads, found)}
    for count in (1, 5):
        right = sum(bool({*meant[n]} & {*f["suggestions"][:count]}) for n, f in found.items())
        print(f"right among the first {count}: {right} of {len(rows)}")
    print(Counter(entry["kind"] for entry in found.values()))
    fixed = list(zip(words, pipe(words, "iu-spell --fix"), meant, strict=True))
    print(
        "--fix:", Counter("right" if b in c else "left" if a == b else "wrong" for a, b, c in fixed)
    )
    for name in ("newsdev2020", "newstest2020"):
        lines = lines_of(real_data(f"wmt20/{name}.iu"))
        texts = (" ".join(text).split() for text in (lines, pipe(lines, "iu-spell --fix")))
        changed = [a != b for a, b in zip(*texts, strict=True) if has_letter(a)]
        print(f"{name}: --fix changes {fmean(changed):.2%} of {len(changed):,} words")


def yupik():
    """The rules were written from the odd lines of the list."""
    pairs = [line.split("\t") for line in lines_of(real_data("yupik/latin-cyrillic.tsv"))[1::2]]
    for column, to in enumerate(("latin", "cyrillic")):
        gold = [unicodedata.normalize("NFC", pair[column]) for pair in pairs]
        made = pipe([pair[1 - column] for pair in pairs], f"iu-normalize -l ess --to {to}")
        print(f"to {to}: {agreement(made, gold):.1%} of {len(gold):,}", end="; ")
        print(f"{agreement(made, gold, *FREE_IN_CYRILLIC):.1%} bar the list's free variation")
    rows = [line.split("\t") for line in lines_of(real_data("yupik/nagai-words.tsv"))[1:]]
    made = pipe([row[2] for row in rows], "iu-normalize -l ess --to ipa")
    folds = ("[-=%]", ""), ("j", "y"), ("ɻ", "r")
    print(f"Nagai's IPA: {agreement(made, [row[4] for row in rows], *folds):.1%} of {len(rows):,}")


def sentence_alignment():
    def align(sides):
        pairs = align_documents(sides, ["iu", "en"])
        return [[range(n[0], n[-1] + 1) if n else None for n in pair[3:]] for pair in pairs]

    print(f"newstest2020, spoiled: F1 {bead_f1(spoiled_documents('newstest2020'), align):.3f}")
    pages = map(json.loads, read_lines(real_data("inuktitut-web/gov-pages.jsonl.gz")))
    texts = ([page[code].split("\n") for code in ("iu", "en")] for page in pages)
    found = [
        pair for documents in texts for pair in align_documents(documents, ["iu", "en"], split=True)
    ]
    pairs = [pair for pair in found if pair.source and pair.target]
    sure = sum(pair.score >= 0.9 for pair in pairs)
    print(
        f"gov-pages: {len(pairs):,} pairs, {sure:,} at 0.9; {len(found) - len(pairs):,} omissions"
    )


def word_alignment():
    with tempfile.TemporaryDirectory() as folder:
        names = "word-alignment/trial.{}", "word-alignment/test.{}", "hansard/train.{}.gz"
        files = [
            write(
                Path(folder) / f"a.{c}",
                *(s for n in names for s in read_lines(real_data(n.format(c)))),
            )
            for c in ("iu", "en")
        ]
        lines = run("iu-corpus", "align", "words", *files).split("\n")[:100]
    links = [[tuple(map(int, link.split("-"))) for link in line.split()] for line in lines]
    for name, part in (("trial", links[:25]), ("test", links[25:])):
        print("{}: error rate {}%, {}% of all gold links".format(name, *link_scores(name, part)))


def agreement(made, gold, *folds):
    def fold(word):
        for pattern, replacement in folds:
            word = re.sub(pattern, replacement, word)
        return word

    return fmean(fold(a) == fold(b) for a, b in zip(made, gold, strict=True))


PARTS = {
    part.__name__: part
    for part in (
        morphology_dev,
        morphology,
        translation,
        spelling,
        yupik,
        sentence_alignment,
        word_alignment,
    )
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
