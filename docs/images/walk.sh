#!/usr/bin/env bash
# Makes walk.gif: the built-in figure, composed in each algebra. It needs ImageMagick and gifsicle.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

algebras=(matrix quat dualquat pga cga)
for algebra in "${algebras[@]}"; do
  "${MOTORCADE:-motorcade}" render --algebra "$algebra" --size 170x240 -o "$work/$algebra.gif"
  convert "$work/$algebra.gif" -coalesce -gravity south -background '#24272d' -splice 0x28 \
    -font DejaVu-Sans-Mono -pointsize 16 -fill white -annotate +0+5 "$algebra" "$work/$algebra-%03d.png"
done
for first in "$work"/matrix-*.png; do
  frame=${first##*-}
  panes=("${algebras[@]/#/$work/}")
  convert "${panes[@]/%/-$frame}" +repage +append "$work/all-$frame"
done
convert -delay "$(identify -format %T "$work/matrix.gif[0]")" "$work"/all-*.png +dither +remap "$work/all.gif"
gifsicle -O3 --colors 256 --lossy=20 --loopcount=forever "$work/all.gif" -o walk.gif
