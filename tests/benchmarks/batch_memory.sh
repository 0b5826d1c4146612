#!/usr/bin/env bash
# Runs `ads batch` on a list repeated some times over, and prints its peak memory after the first
# tenth of the rows and at the end.
# Usage: batch_memory.sh LIST REPEATS [OPTIONS FOR ads batch]
set -euo pipefail

list=$1
repeats=$2
ads=${ADS:-$(dirname "$0")/../../build/release/bin/ads}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

{
  head -n 1 "$list"
  for _ in $(seq "$repeats"); do awk 'NR > 1' "$list"; done
} >"$work/list.csv"
rows=$(($(wc -l <"$work/list.csv") - 1))

"$ads" batch "$work/list.csv" --root "$(dirname "$list")" --out "$work/out.csv" "${@:3}" &
early=
while peak=$(awk '/VmHWM/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [[ -n $peak ]]; do
  late=$peak
  if [[ -z $early && -f $work/out.csv ]] && (($(wc -l <"$work/out.csv") > rows / 10)); then
    early=$peak
  fi
  sleep 0.5
done
wait $!

awk -v rows="$rows" -v early="${early:-$late}" -v late="$late" 'BEGIN {
  printf "Peak memory: %.0f MB after %d rows, %.0f MB after %d; ratio %.2f\n",
    early / 1024, rows / 10, late / 1024, rows, late / early
}'
