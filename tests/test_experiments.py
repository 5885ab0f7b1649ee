"""Part of the smoke profile, through make."""

import re

from tests.commands import EXAMPLES, ROOT, execute, lines_of, run, write


def make(folder, *arguments, command=run):
    settings = "PROFILE=smoke", "TOOLS=", f"EXP={folder}", "--no-print-directory"
    return command("make", *settings, *arguments, cwd=ROOT, MAKEFLAGS="")


def test_a_grid_is_reported_and_a_setting_rebuilds_only_what_depends_on_it(tmp_path):
    grid = "experiments", "UNITS=bpe typed-trees", "DIRECTION=en-iu"
    make(tmp_path, "-j2", *grid, "report")
    header, _, *rows = lines_of(tmp_path / "report.md")
    assert all(name in header for name in ("m-BLEU", "chrF p against bpe", "vocabulary", "minutes"))
    assert [row.split(" | ")[1] for row in rows] == ["bpe", "typed-trees"]
    assert (tmp_path / "report.png").exists()
    assert not re.search(
        r"@@|\)NP|/1n", (tmp_path / "runs/en-iu/typed-trees/translation").read_text("utf-8")
    )

    def commands(*settings):
        return set(re.findall(r"iu-(?:train \w+|\w+)", make(tmp_path, "-n", *grid, *settings)))

    assert commands() == commands("GPUS=4", "LAUNCHER=srun", "MORPH_TYPES=9") == set()
    assert commands("DEEP2SURF=tagger") == {"iu-train deep2surf", "iu-deep2surf", "iu-mbleu"}
    assert commands("BEAM=2") == {"iu-translate", "iu-segment", "iu-deep2surf", "iu-mbleu"}
    assert commands("MERGES=9") - commands("BEAM=2") == {
        "iu-train segmenter",
        "iu-train translator",
    }


def test_another_language_pair_on_two_processes_through_a_launcher(tmp_path):
    write(tmp_path / "own.xx", *run("iu-normalize", EXAMPLES / "sample.iu").split("\n"))
    write(tmp_path / "own.da", *lines_of(EXAMPLES / "sample.en"))
    launcher = write(tmp_path / "launch", f'echo "$@" > {tmp_path}/launched; "$@"')
    settings = f"TRAIN={tmp_path}/own", "DIRECTION=xx-da", "GPUS=2", f"LAUNCHER=bash {launcher}"
    assert "morphemes-bpe" in make(
        tmp_path / "work", "experiment", "UNITS=morphemes-bpe", *settings
    )
    assert (tmp_path / "launched").read_text().startswith("torchrun")
    log = tmp_path / "work/runs/xx-da/morphemes-bpe/model/training.log"
    assert re.search("on 2 x (cpu|cuda)", log.read_text())


def test_every_condition_has_a_recipe_and_others_are_refused(tmp_path):
    assert make(tmp_path, "-n", "experiments").count("iu-train translator") == 2 * 22
    result = make(tmp_path, "experiment", "UNITS=nope", command=execute)
    assert "UNITS=nope is not one of: words" in result.stderr.decode()
    assert not list(tmp_path.iterdir())
