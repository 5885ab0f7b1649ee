"""Scores, intervals and comparisons, as plain data."""

from typing import Any

from iutools.scoring.translation import Result


def summarize(result: Result, *, confidence: bool, other: Result | None = None) -> dict[str, Any]:
    """With `other`, also whether the two systems differ by more than chance."""
    summary: dict[str, Any] = {"score": result.score, "signature": result.signature}
    if not (confidence or other):
        return summary
    from iutools.scoring import bootstrap

    scores = bootstrap.resample(result.statistics, result.score_of)
    summary["signature"] += f"|bs:{bootstrap.RESAMPLES}|seed:{bootstrap.SEED}"
    summary["interval"] = bootstrap.interval(scores)
    if other:
        others = bootstrap.resample(other.statistics, other.score_of)
        summary["other"] = {"score": other.score, "interval": bootstrap.interval(others)}
        summary["p_value"] = bootstrap.p_value(scores, others, result.score - other.score)
    return summary
