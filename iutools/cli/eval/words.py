"""iu-eval: models of words."""

import json
from pathlib import Path
from statistics import stdev
from typing import Any

import click

from iutools.cli.common import (
    PATH,
    Command,
    annotated_option,
    jobs_option,
    json_option,
    lexicon_option,
    markdown_option,
    model_option,
    models_option,
    seed_option,
    text_option,
)
from iutools.cli.tables import align, print_scores, print_table


@click.command(cls=Command)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@model_option("A model from iu-train morphology or iu-train analyzer.")
@lexicon_option
@click.option(
    "--folds",
    metavar="K",
    type=click.IntRange(min=2),
    help="Cross-validate: relearn all that the model takes from gold, without each fold in turn.",
)
@click.option("--errors", "list_errors", is_flag=True, help="List the words that it gets wrong.")
@seed_option
@json_option
def analyzer(
    gold: tuple[Path, ...],
    model: Path | None,
    lexicons: list[Path],
    folds: int | None,
    list_errors: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Score the first analysis of each word in GOLD, a file of words and their analyses.

    The bundled model has learned from the NRC's gold words, so score it on those with --folds.

    \b
    Example:
      $ iu-eval analyzer examples/analyses.tsv --folds 2 --json > work/scores.json
    """
    from iutools.models import open_model

    if model and open_model(model, "morphology", "analyzer").kind == "analyzer":
        if lexicons or folds or list_errors:
            raise click.UsageError("--lexicon, --folds and --errors are for a morphology.")
        from iutools.lexical.analyzer import NeuralAnalyzer
        from iutools.lexical.forms import read_forms
        from iutools.scoring.lexical import score_analyzer

        print_scores(score_analyzer(NeuralAnalyzer(model), read_forms(gold)), as_json=as_json)
        return
    from iutools.morphology.gold import read_gold
    from iutools.morphology.lexicon import read_lexicons
    from iutools.morphology.model import load_morphology
    from iutools.scoring import analyses

    words, morphology = read_gold(gold), load_morphology(model)
    morphology = morphology.without_gold() if folds else morphology
    morphology = morphology.with_roots(read_lexicons(lexicons))
    if folds:
        parts = analyses.cross_validate(morphology, words, folds, seed)
    else:
        parts = [analyses.predict(morphology, words)]
    outcomes = [outcome for part in parts for outcome in part]
    report = analyses.score(outcomes)
    if folds:
        report["folds"] = [analyses.score(p)["whole words"]["fine tags"]["accuracy"] for p in parts]
    if list_errors:
        report["errors"] = analyses.errors(outcomes)
    print(json.dumps(report, ensure_ascii=False, indent=1) if as_json else _as_text(report))


@click.command(cls=Command)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@models_option
@click.option(
    "--method",
    "methods",
    metavar="NAME[:KEY=VALUE,...]",
    multiple=True,
    help="Train and score this method, with settings of iu-train segmenter.",
)
@annotated_option
@text_option
@click.option("--folds", metavar="K", type=click.IntRange(min=2), help="Cross-validate on GOLD.")
@click.option("--by-stem", is_flag=True, help="Keep words with one first morph in one fold.")
@seed_option
@jobs_option
@markdown_option
@json_option
def segmenter(
    gold: tuple[Path, ...],
    models: tuple[Path, ...],
    methods: tuple[str, ...],
    annotated: tuple[Path, ...],
    texts: tuple[Path, ...],
    folds: int | None,
    by_stem: bool,
    seed: int,
    jobs: int,
    markdown: bool,
    as_json: bool,
) -> None:
    """Score segmenters on GOLD, a file of segmented words, in one table.

    Give -m and --method as often as you like. With neither, it scores the default method if there
    is anything to train on, and else the bundled morphology.

    \b
    Example:
      $ iu-eval segmenter examples/segmented.tsv --folds 2 --method crf --method bpe:merges=20
    """
    from iutools.cli.segmenter_options import parse_method
    from iutools.cli.workers import mapper_for
    from iutools.scoring.segmenters import compare_segmenters, make_folds, table
    from iutools.segmenters.annotations import read_annotated

    if by_stem and not folds:
        raise click.UsageError("--by-stem divides the folds, so it needs --folds.")
    trainable = folds or annotated or texts
    if methods and not trainable:
        raise click.UsageError("A method needs --annotated, --text or --folds to learn from.")
    if trainable and not (methods or models):
        methods = ("ensemble" if folds or annotated else "bpe",)
    settings = {method: parse_method(method, seed) for method in methods}
    words, known = read_annotated(gold), read_annotated(annotated)
    splits = [(known, words)]
    if folds:
        splits = make_folds(words, folds, by_stem=by_stem, seed=seed, more=known)
    stored = {str(model): model for model in models} if models or methods else {"morphology": None}
    reports = compare_segmenters(splits, stored, settings, texts, mapper_for(jobs))
    print_table(table(reports), reports, markdown=markdown, as_json=as_json)


@click.command(cls=Command)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@models_option
@markdown_option
@json_option
def deep2surf(
    gold: tuple[Path, ...], models: tuple[Path, ...], markdown: bool, as_json: bool
) -> None:
    """Score how often each model spells a word of each GOLD file from its analysis.

    \b
    Example:
      $ iu-eval deep2surf examples/analyses.tsv
    """
    from iutools.generation.methods import open_generator
    from iutools.scoring.spellings import spelling_accuracy
    from iutools.segmenters.annotations import read_annotated

    sets, reports = {path.name: read_annotated([path]) for path in gold}, {}
    for model in models or [None]:
        generate = open_generator(model)
        scores = {name: spelling_accuracy(generate, words) for name, words in sets.items()}
        reports[str(model or "morphology")] = scores
    print_scores(reports, markdown=markdown, as_json=as_json)


@click.command(cls=Command)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@model_option("A model from iu-train inflector.", required=True)
@json_option
def inflector(gold: tuple[Path, ...], model: Path, as_json: bool) -> None:
    """Score the forms in GOLD's tables: overall, by cell and by dialect. Or those in CoNLL-U.

    \b
    Example:
      $ printf 'iglu\\tiglumut\\tDAT\\n' | iu-train inflector --annotated - -o work/inflector
      $ printf 'nuna\\tnunamut\\tDAT\\n' | iu-eval inflector - -m work/inflector
                forms  accuracy
      all       1      100.0
      cell DAT  1      100.0
      The data has no dialect labels, so fairness to dialects cannot be measured.
    """
    from iutools.inflection.model import TableInflector
    from iutools.inflection.tables import read_tables
    from iutools.inflection.treebank import read_treebank
    from iutools.inflection.twostep import TextInflector
    from iutools.models import open_model
    from iutools.scoring.inflections import fairness_of, score_inflector, score_text

    if open_model(model, "inflector").preprocessing["reads"] == "text":
        print_scores(score_text(TextInflector(model), read_treebank(gold)), as_json=as_json)
        return
    report = score_inflector(TableInflector(model), read_tables(gold))
    if as_json:
        print(json.dumps(report, ensure_ascii=False, indent=1))
        return
    rows = {
        f"{kind} {name}": row
        for kind in ("cell", "dialect")
        for name, row in report[f"{kind}s"].items()
    }
    print_scores({"all": report["all"], **rows}, as_json=False)
    print(fairness_of(report))


@click.command(cls=Command)
@click.argument("gold", nargs=-1, required=True, type=PATH)
@model_option("A model from iu-train glosser.", required=True)
@json_option
def glosser(gold: tuple[Path, ...], model: Path, as_json: bool) -> None:
    """Hide GOLD's glosses, and score those made from its morphemes and from its text alone.

    \b
    Example:
      $ head -100 examples/glossed.txt | iu-train glosser --annotated - -o work/glosser
      $ tail -n +101 examples/glossed.txt | iu-eval glosser - -m work/glosser
    """
    from iutools.igt.formats import read_igt
    from iutools.igt.glosser import Glosser
    from iutools.scoring.glosses import score_glosser

    print_scores(score_glosser(Glosser(model), read_igt(gold)), digits=2, as_json=as_json)


def _as_text(report: dict[str, Any]) -> str:
    rows = [["", "", "accuracy", "precision", "recall", "F"]]
    for scope in ("whole words", "tails only"):
        for name, scores in report[scope].items():
            rows.append([scope, name, *(f"{score:.1f}" for score in scores.values())])
    lines = [
        "{words} words; {coverage:.1f}% analysed, {guessed:.1f}% with a guessed root".format(
            **report
        ),
        align(rows),
    ]
    if folds := report.get("folds"):
        lines.append(
            f"{len(folds)} folds; the fine accuracy's standard deviation is {stdev(folds):.1f}"
        )
    lines += (
        "{word}\n  got   {predicted}\n  gold  {gold}".format(**e) for e in report.get("errors", [])
    )
    return "\n".join(lines)
