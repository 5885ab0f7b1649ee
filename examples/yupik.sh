#!/usr/bin/env bash
# From download to analysis, for St. Lawrence Island Yupik. It needs the train extra.
set -euo pipefail
work=${1:-work/yupik}

data=$(iu-corpus get yupik)
iu-train analyzer --annotated "$data/gold-words.tsv" --epochs 15 --licence 'CC BY-NC 4.0' -o "$work/analyzer"
echo 'аӷнақ' | iu-normalize -l ess | iu-analyze -m "$work/analyzer" -n 3
