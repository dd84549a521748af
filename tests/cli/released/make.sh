#!/bin/sh
# Makes the files of a release: run it in that release's folder, with that release's program.
# Usage: ../make.sh LANCER
set -eu
path="--mode path --no-denoise -q -o unused.pfm"
"$1" render shelf.scn $path --samples 64 --checkpoint first.exr
"$1" render shelf.scn $path --samples 64 --first-sample 64 --checkpoint second.exr
"$1" merge first.exr second.exr --no-denoise -q -o merged.pfm
"$1" render shelf.scn --mode classic --samples 4 --checkpoint classic.exr -q -o classic.pfm
for scene in wedge.obj names-mesh.scn names-exr.scn; do
  "$1" render $scene $path --size 4x4 --samples 4 --checkpoint $scene.exr
  mv unused.pfm $scene.pfm
done
