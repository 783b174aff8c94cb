#!/usr/bin/env bash
# Times the flames that docs/performance.md compares with other programs.
#
#   peers.sh rate FOLDER    ten flames: iteration rate
#   peers.sh whole FOLDER   the same ten: the whole process to a PNG, kernels cached
#   peers.sh flam3 FOLDER   Electric Sheep flames and test.flam3 on the CPU, in turns with flam3-render
#
# FOLDER holds the flames as listed below. VOXFLAME names the program; by default it is on the PATH.
set -euo pipefail
export LC_ALL=C
[[ $# == 2 ]] || { sed -n '2,/^set /s/^# \{0,1\}//p' "$0"; exit 2; }
voxflame=${VOXFLAME:-voxflame}
folder=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

ten=(
  'flam3/test.flam3#0'
  'fractorium-bench/mfeemster_basicmemory.flame#0'
  'fractorium-bench/tyrantwave_flippeddisc_normal.flame#0'
  'fractorium-bench/tatasz_springcrown_manysimplexforms.flame#0'
  'fractorium-bench/golubaja_rippingfrominside_complexcode.flame#0'
  'fractorium-bench/zy0rg_six_bigcomplexcode.flame#0'
  'flam3h/base_forms.flame#0'
  'flam3h/base_forms.flame#6'
  'flam3h/CJ_Julia_Uncovered_2_1.flame#0'
  'flam3h/LucyFlamepack.flame#1'
)

seconds() {
  local start=$EPOCHREALTIME
  "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; exit 1; }
  awk -v from="$start" -v to="$EPOCHREALTIME" 'BEGIN { printf "%.3f", to - from }'
}

# Prints its input, then the geometric mean of the last column.
with_mean() { awk '{ print; sum += log($NF) } END { printf "geometric mean %.3f\n", exp(sum / NR) }'; }

# cached_render FILE ARG...: the seconds of a render whose kernels a tiny one has built.
cached_render() {
  seconds "$voxflame" render "$1" -o "$work/out.png" --flame "$2" --size 64x64 --quality 1 >/dev/null
  seconds "$voxflame" render "$1" -o "$work/out.png" --flame "${@:2}"
}

# against_flam3 FILE WIDTH HEIGHT QUALITY: both programs draw the first flame, still, from one rewritten file.
against_flam3() {
  local flame=$work/flame.flam3 ours theirs
  python3 "$(dirname "$0")/resize_flame.py" "$@" >"$flame"
  ours=$(VOXFLAME_DEVICE=cpu cached_render "$flame" 0)
  theirs=$(seconds env in="$flame" out="$work/flam3.png" flam3-render)
  awk -v n="${1##*/}" -v a="$ours" -v b="$theirs" 'BEGIN { printf "%s: ours %s s, flam3 %s s, ratio %.2f\n", n, a, b, b / a }'
}

case $1 in
  rate) "$voxflame" bench --suite flame "${ten[@]/#/--flame=$folder/}" ;;
  whole)
    for flame in "${ten[@]}"; do
      echo "$flame $(cached_render "$folder/${flame%#*}" "${flame#*#}" --size 1920x1080 --quality 2000 \
        --set sampling.supersample=2 --set sampling.estimator_radius=9)"
    done | with_mean
    ;;
  flam3)
    for sheep in "$folder"/electric-sheep/*.flam3; do against_flam3 "$sheep" 960 540 150; done | with_mean
    against_flam3 "$folder/flam3/test.flam3" 1920 1080 200
    ;;
  *) exit 2 ;;
esac
