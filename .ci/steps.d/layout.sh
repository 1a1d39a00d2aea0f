#!/usr/bin/env bash
# In every module, no package has more than 30 files or is in a cycle. LayersTest holds the service to its layers too.
set -euo pipefail
cd "$(dirname "$0")/../.."

crowded=$(git ls-files '*.java' | xargs -n 500 dirname | sort | uniq -c | awk '$1 > 30')
[[ -z $crowded ]] || { echo "Too many files in one package: $crowded" >&2; exit 1; }

mapfile -t classes < <(find . -path '*/target/classes' -prune)
imports=$(jdeps -verbose:package -filter:none -e 'dev\.payonce\..*|dev\.payonce' "${classes[@]}" |
  awk '$2 == "->" && $1 ~ /^dev\./ { print $1, $3 }')
# tsort names a cycle, and fails on it.
echo "$(tsort <<<"$imports" | wc -l) packages, of at most 30 files each"
tsort <<<"$imports" >/dev/null
