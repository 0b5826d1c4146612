#!/usr/bin/env bash
# Installs BUILD and moves the prefix. The program, and the installed example built against the
# installed library, must then find the same turn in the sample pair.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/first" >/dev/null
prefix="$work/moved prefix"
mv "$work/first" "$prefix"
cd "$work"

cmake -S "$prefix/share/doc/ads/docs/example" -B example -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build example
if ! "$prefix/bin/ads" models list | grep '^dinov2-small .* installed'; then
  echo "Missing: the model"
  [[ -v ADS_REQUIRE_ALL ]] && exit 1 || exit 77
fi

"$prefix/bin/ads" sample .
of_program=$("$prefix/bin/ads" compare teapot-{source,target}.png --json |
  sed -n 's/.*"theta": \([^,]*\).*/\1/p')
of_example=$(example/difference teapot-{source,target}.png | sed -n 's/^theta //p')
echo "theta: $of_program from the program, $of_example from the example"
# The target is rendered 14° further round.
awk -v p="$of_program" -v e="$of_example" 'BEGIN { exit !((p - 14)^2 < 9 && (p - e)^2 < 1e-6) }'

if example/difference teapot-source.png gone.png 2>message; then exit 1; fi
grep 'gone.png.*no such file' message
