#!/usr/bin/env bash
# install_test.sh CMAKE BUILD SOURCE COMPILER: installs, moves the tree, and uses all that is in it.
set -euo pipefail
cmake=$1 build=$2 source=$3 compiler=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$cmake" --install "$build" --prefix "$work/first" >/dev/null
mv first "moved here"
tree="$work/moved here"

"$tree/bin/lancer" render "$tree/share/lancer/examples/die.scn" --mode path --size 64x48
test -s die.png
"$tree/bin/lancer" render "$tree"/share/lancer/examples/{die,lens}.scn --size 64x48 -o sheet.png
if grep -q LANCER_CAD:BOOL=ON "$build/CMakeCache.txt"; then
  "$tree/bin/lancer" check "$source/tests/formats/pins.step" >/dev/null
fi
grep -q 'first\\-sample' "$tree/share/man/man1/lancer.1"
if grep -q LANCER_BUNDLE:BOOL=ON "$build/CMakeCache.txt"; then
  if ldd "$tree"/bin/* "$tree"/lib/lancer/lancer-* "$tree/lib/liblancer.so" | grep -F -e "$source" -e 'not found'; then exit 1; fi
fi
if ldd "$tree/bin/lancer" | grep -e libmpi -e libQt -e libTK; then exit 1; fi

# shellcheck disable=SC1091
. "$tree/share/bash-completion/completions/lancer"
completes() {
  COMP_WORDS=(lancer "${@:2}") COMP_CWORD=$(($# - 1))
  _lancer
  test "${COMPREPLY[*]}" = "$1"
}
completes merge mer
completes --resume render a.scn --res
completes path render --mode p

"$cmake" -S "$tree/share/lancer/examples/library" -B example -G Ninja --log-level=WARNING \
  -DCMAKE_PREFIX_PATH="$tree" -DCMAKE_CXX_COMPILER="$compiler"
"$cmake" --build example
example/cage 2>/dev/null >rays.txt
grep -q 'Camera ray hits' rays.txt
test -s cage.png
