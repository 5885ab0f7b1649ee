#!/usr/bin/env bash
# Print the completions of every iu-* command on PATH. Usage: completions.sh bash|zsh|fish
set -euo pipefail
for command in $(compgen -c iu- | sort -u); do
    env "_$(tr a-z- A-Z_ <<< "$command")_COMPLETE=${1:-bash}_source" "$command"
done
