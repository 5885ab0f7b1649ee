"""`make bench`: each command beside its best peer, as a Markdown table. Name parts to run those."""

import json
import re
import shutil
import sys

from tests.benchmarks import joey
from tests.benchmarks.scaling import scaling
from tests.benchmarks.timing import DATA, PEERS, WORK, best, rate_row, row, shell
from tests.commands import COMMANDS, lines_of

HANSARD = DATA.resolve() / "hansard"
SUBWORD = f"{PEERS}/bin/subword-nmt"


def start_up() -> None:
    row("the slowest `--help`", max(best(f"{command} --help") for command in COMMANDS))
    for command in ("iu-normalize", "iu-segment", "iu-analyze", "iu-translate --to en"):
        row(f"`{command}`, one line", best(f"echo 'ᐅᓪᓗᒥ ᐊᐱᖅᑯᑎᖃᕈᒪᔪᖓ.' | {command}"))
    row("`iu-deep2surf`, one word", best("echo taku+lauq+junga | iu-deep2surf"))


def text() -> None:
    shell("iu-normalize --to syllabics train.iu <(head -50000 train.iu) > syllabics.iu")
    shell("iu-normalize syllabics.iu > roman.iu")
    size = f"{(WORK / 'syllabics.iu').stat().st_size / 1e6:.0f} MB"
    uniconv = f"HOME={PEERS} PATH={PEERS}/usr/bin:$PATH uniconv"
    has_uniconv = shutil.which("uniconv") or (PEERS / "usr/bin/uniconv").exists()
    for to, source, option in (
        ("roman", "syllabics.iu", "-encode"),
        ("syllabics", "roman.iu", "-decode"),
    ):
        theirs = best(f"{uniconv} {option} Inuktitut-ICI < {source}") if has_uniconv else None
        ours = best(f"iu-normalize -j 2 --to {to} < {source}")
        row(f"`iu-normalize -j 2 --to {to}`, {size} in syllabics", ours, "uniconv", theirs)
    for language in ("iu", "en"):
        moses = f"{PEERS}/bin/sacremoses -q -l {language} -j 2 tokenize < train.{language}"
        ours = best(f"iu-tokenize -j 2 -l {language} < train.{language}", runs=1)
        row(f"`iu-tokenize -j 2 -l {language}`", ours, "sacremoses -j 2", best(moses, runs=1))


def segmenting() -> None:
    ours = best("iu-train segmenter --method bpe --text train.iu -o bpe", runs=1)
    theirs = best(f"{SUBWORD} learn-bpe -s 4000 < train.iu", runs=1)
    row("learning 4,000 BPE merges", ours, "subword-nmt", theirs)
    apply = f"{SUBWORD} apply-bpe -c bpe/bpe.codes -i train.iu"
    theirs = best(apply, f"{apply} --num-workers 2 -o /dev/null", runs=1)
    row("`iu-segment -j 2 -m bpe`", best("iu-segment -j 2 -m bpe train.iu"), "subword-nmt", theirs)
    row("`iu-segment -j 2` (morphology)", best("iu-segment -j 2 train.iu"), "subword-nmt", theirs)
    shell("iu-segment -j 2 --to deep train.iu > deep.iu")
    row("`iu-deep2surf -j 2`", best("iu-deep2surf -j 2 deep.iu", runs=1))


def morph_methods() -> None:
    shell(
        "iu-corpus words train.iu -o words; head -3000 words > list; head -20000 train.iu > some.iu"
    )
    theirs = best(f"{PEERS}/bin/morfessor-train --traindata-list -d ones -s peer.bin list", runs=1)
    ours = best("iu-train segmenter --method morfessor --text list -o morfessor", runs=1)
    row("learning Morfessor from 3,000 words", ours, "morfessor-train", theirs)
    theirs = best(f"{PEERS}/bin/morfessor-segment -l peer.bin some.iu", runs=1)
    ours = best("iu-segment -j 2 -m morfessor some.iu")
    row("`iu-segment -j 2 -m morfessor`, 20,000 lines", ours, "morfessor-segment", theirs)
    shell(f"shuf -n 600 --random-source=train.iu {DATA.resolve()}/inuinnaqtun/segmented.txt > gold")
    row(
        "learning the default from 600 words",
        best("iu-train segmenter --annotated gold -o best", runs=1),
    )
    row("applying it to 3,000 distinct words", best("iu-segment -j 2 -m best list", runs=1))


def scoring() -> None:
    shell("sed -n 1,10000p train.en > one.en; sed 's/ the / a /' one.en > other.en")
    theirs = best(f"{PEERS}/bin/sacrebleu one.en -m bleu chrf --force < other.en", runs=1)
    ours = best("iu-mbleu -l en one.en < other.en", runs=1)
    row("`iu-mbleu`, 10,000 lines", ours, "sacreBLEU, no m-BLEU", theirs)


def translating() -> None:
    shutil.rmtree(WORK / "model", ignore_errors=True)
    ours = shell("iu-train translator train.iu train.en --steps 150 -o model")
    speed = re.findall(r"(\d+) target tokens/s", (WORK / "model/training.log").read_text())[-1]
    apply = f"{SUBWORD} apply-bpe -c model/bpe.codes"
    shell(
        f"""paste train.iu train.en | awk '!seen[$0]++ && !/[.]{{6}}/' > distinct
        cut -f1 distinct | {apply} > pieces.iu; cut -f2 distinct | {apply} > pieces.en
        head -20 pieces.iu > few.iu; head -20 pieces.en > few.en
        head -200 {HANSARD}/dev.iu | {apply} > source.iu"""
    )
    joey.configure()
    rate_row(
        "training: target tokens a second",
        float(speed),
        ours.megabytes,
        "Joey NMT",
        joey.training_speed(),
    )
    ours = best(f"iu-translate --to en {HANSARD}/dev.iu")
    theirs = best(f"{joey.TRANSLATE} < source.iu > joey.en", runs=1)
    rate_row(
        "`iu-translate`: sentences a second",
        1000 / ours.seconds,
        ours.megabytes,
        "Joey NMT",
        200 / theirs.seconds,
    )


def spelling() -> None:
    test = DATA.resolve() / "wmt20/newstest2020.iu"
    row("`iu-spell -j 2`, newstest2020: 26,700 words", best(f"iu-spell -j 2 --fix {test}"))
    row("`iu-spell -j 2`, a million words", best("iu-spell -j 2 --fix train.iu", runs=1))


KENLM = """import kenlm, sys
model = kenlm.Model("ngrams/model.arpa")
for line in open("train.en"): print(model.score(line))"""


def language_models() -> None:
    row("learning 5-grams of English", best("iu-train lm --text train.en -o ngrams", runs=1))
    theirs = best(f"{PEERS}/bin/python -c '{KENLM}' > kenlm.scores")
    row("`iu-lm -j 2`, its training text", best("iu-lm -j 2 -m ngrams train.en"), "KenLM", theirs)
    shell("iu-lm --json -m ngrams train.en > our.scores")
    pairs = zip(lines_of(WORK / "our.scores"), lines_of(WORK / "kenlm.scores"), strict=True)
    assert all(abs(json.loads(a)["log10"] - float(b)) < 1e-3 for a, b in pairs if a)


def aligning() -> None:
    stock = f"{PEERS}/bin/eflomal-align --overwrite -s train.iu -t train.en -f forward -r reverse"
    ours = best("iu-corpus align words train.iu train.en", runs=1)
    row("`iu-corpus align words`", ours, "eflomal, on words", best(stock, runs=1))


def statistical() -> None:
    dev = f"{HANSARD}/dev.iu {HANSARD}/dev.en"
    ours = shell(f"iu-train translator train.iu train.en --dev {dev} --method phrase -o phrase")
    row("training a phrase-based translator", ours)
    row(
        "translating 1,000 sentences with it",
        best(f"iu-translate -m phrase {HANSARD}/dev.iu", runs=1),
    )


def streaming() -> None:
    """Each copy of the text has other enclitics, so that new words keep coming."""
    shell(
        r"""for end in lu li guuq ttauq qai kia mi lli llu ai; do
          sed "s/\([aiu]\) /\1$end /g" train.iu; done > huge.iu"""
    )
    for command in ("iu-normalize --to syllabics", "iu-tokenize", "iu-segment"):
        row(f"`{command} -j 2`, ten million words", shell(f"{command} -j 2 huge.iu"))


def full_size() -> None:
    """As many distinct pairs as Hansard 3.0 has, made by joining two lines."""
    shell(
        """for l in iu en; do iu-train segmenter --text train.$l -o bpe.$l
          iu-segment -m bpe.$l train.$l > cut.$l
          for n in 1 2 3 4 5 6 7 8 9; do
            paste -d ' ' cut.$l <(tail -n +$((n * 1000)) cut.$l) | sed -n 1,144445p
          done > large.$l; done"""
    )
    train = "iu-train translator large.iu large.en --units raw --steps 40 -o large"
    row("preparing 1.3 million pairs, and training 40 steps", shell(train))


PARTS = {
    part.__name__: part
    for part in (
        start_up,
        text,
        segmenting,
        morph_methods,
        scoring,
        translating,
        spelling,
        language_models,
        aligning,
        statistical,
        streaming,
        full_size,
        scaling,
    )
}

if __name__ == "__main__":
    if not (HANSARD / "train.iu.gz").exists():
        sys.exit("set IUTOOLS_DATA to a folder with hansard/; see docs/results.md")
    WORK.mkdir(parents=True, exist_ok=True)
    shell(f"for l in iu en; do gzip -dc {HANSARD}/train.$l.gz > train.$l; done")
    print("| job | iutools | memory | peer | its figure | ratio |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
