#!/usr/bin/env bash
# The jar and config.yml of each release in .ci/releases.txt, built from git history, for the upgrade test.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=${PAYONCE_TOOLS:-$HOME/.cache/payonce-tools}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for commit in $(awk '!/^#/ { print $1 }' .ci/releases.txt); do
  home=$tools/payonce-$commit
  [[ ! -f $home/payment-app.jar ]] || continue
  if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
    echo "This clone lacks the released commit $commit. If it is shallow, run: git fetch --unshallow" >&2
    exit 1
  fi
  mkdir -p "$work/$commit" "$home"
  git archive "$commit" | tar -x -C "$work/$commit"
  (cd "$work/$commit" && mvn -q -B -Dmaven.test.skip -pl payment-app -am package)
  cp "$work/$commit/config.yml" "$home"
  # The jar comes last and whole, since it marks the release as built.
  cp "$work/$commit/payment-app/target/payment-app.jar" "$home/partial"
  mv "$home/partial" "$home/payment-app.jar"
done
