#!/usr/bin/env bash
# Installs the project outside the checkout, from a wheel and from a git URL, and lets each win a demo, and a
# shelf game in German. The wheel holds the working tree, and the git URL the last commit. Downloads the dependencies.
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "$0")/common.sh"

install_and_play() {
    "$PYTHON" -m venv "$SCRATCH/$1"
    "$SCRATCH/$1/bin/pip" install --quiet --disable-pip-version-check "$2"
    expect_win "from $1" "$SCRATCH/$1/bin/companion"
    LANGUAGE=de WINS=gewinnt SHEET=uno expect_win "from $1, in German" "$SCRATCH/$1/bin/companion"
    "$SCRATCH/$1/bin/companion" --data "$SCRATCH/data" sheet export uno >/dev/null
}

build_wheel
install_and_play wheel "$SCRATCH"/dist/*.whl
install_and_play git "git+$("$PYTHON" -c 'import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())' "$PROJECT")"
