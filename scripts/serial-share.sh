#!/usr/bin/env bash
# Prints, for each workload, the shares of the processor time that the engine's goroutine and the sources' readers
# must spend alone. They work side by side, so the larger share bounds the speed on many cores.
# Usage: scripts/serial-share.sh [PATTERN]
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
CGO_ENABLED=0 go test ./bench -o "$work/bench" -run '^$' -bench "Engine/${1:-.}" -benchtime 2s \
  -cpuprofile "$work/profile" >"$work/log"

milliseconds() {
  local workload=$1
  shift
  go tool pprof -top -nodefraction 0 -unit ms -tagfocus "workload=^$workload\$" "$@" "$work/bench" "$work/profile" \
    2>/dev/null | sed -n 's/^Showing nodes accounting for \([0-9]*\).*/\1/p'
}

# A job that a goroutine does instead of waiting for it could have been done by any core.
percent_below() {
  echo $((100 * $(milliseconds "$1" -focus "$2" -ignore runUnlessClaimed) / $(milliseconds "$1")))%
}

echo '| Workload | Engine | Readers |'
echo '| --- | --- | --- |'
sed -n 's|^BenchmarkEngine/\(.*\)-[0-9]*\s.*|\1|p' "$work/log" | while read -r name; do
  echo "| \`$name\` | $(percent_below "$name" 'runtime\.Run$') | $(percent_below "$name" '\(\*source\)\.read$') |"
done
