#!/usr/bin/env bash
# Translate the sample into English and back, and score both steps. Usage: demo.sh [FOLDER]
set -euo pipefail
examples=$(dirname "$0")
work=${1:-work/demo}
mkdir -p "$work"

iu-translate --to en < "$examples/sample.iu" > "$work/translated.en"
iu-translate --to iu < "$work/translated.en" > "$work/back.iu"
iu-normalize < "$examples/sample.iu" | iu-segment > "$work/segmented.iu"

echo 'Inuktitut; its morphemes; the English draft; that draft in Inuktitut again:'
echo
paste -d '\n' "$examples/sample.iu" "$work"/{segmented.iu,translated.en,back.iu} /dev/null |
    sed -n 1,30p
echo 'Into English:'
iu-mbleu -l en "$examples/sample.en" < "$work/translated.en"
echo 'And back into Inuktitut:'
iu-mbleu "$examples/sample.iu" < "$work/back.iu"
echo
echo 'The sample is model-written, so these scores only show that the commands work;'
echo 'docs/results.md has real test sets. Translations are drafts for a speaker to check.'
