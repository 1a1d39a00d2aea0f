#!/usr/bin/env bash
# The real code must pass 100,000 seeds of the simulator, and the same seeds must catch each planted bug.
set -euo pipefail
exec "$(dirname "$0")/../../scripts/plant-bugs"
