#!/usr/bin/env bash
# run.sh BUILD SECONDS: fuzzes each parser for that long. Inputs gather in BUILD/corpus/PARSER from run to
# run, and any file put there is a seed. A finding stops it, and is saved in BUILD/work.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$1
parsers=(flames nifti colors scenes kernels logs)
mkdir -p "$build/work" "${parsers[@]/#/$build/corpus/}"

cd "$build/corpus"
csplit --quiet --prefix=flames/preset "$root/assets/presets.flame" '/<flame /' '{*}'
cp "$root"/kernels/lab/*.cl "$root"/kernels/flame/variations/*.cl kernels/
cat <(echo ugr) "$root/assets/palettes.ugr" >colors/gradients
printf 'txt\nindex,name,color\n1,a,#ff8000\n' >colors/labels
echo '<kernel>:4:7: error: expected expression' >logs/error
cat >scenes/kernel <<END
{"format": "voxflame scene", "version": 1, "kernel": {"path": "$(find "$root/kernels/lab" -name '*.cl' -print -quit)"},
 "picture": {"width": 4, "height": 4}, "parameters": {"time": 1}, "keys": {"time": [{"time": 0, "value": "1"}]}}
END
/usr/bin/python3 -c 'import nibabel, numpy, sys
sys.stdout.buffer.write(nibabel.Nifti1Image(numpy.eye(4, dtype="f4"), numpy.eye(4)).to_bytes())' >nifti/slice

cd "$build/work"
for parser in "${parsers[@]}"; do
  VOXFLAME_FUZZ=$parser "$build/fuzz_parsers" -max_total_time="$2" -max_len=8192 -timeout=60 \
    -artifact_prefix="$parser-" "$build/corpus/$parser"
done
