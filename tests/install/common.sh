# shellcheck shell=bash
# What the installation checks share. Each works in a scratch folder, which goes when it ends.

PROJECT=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
PYTHON=${PYTHON:-python3}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
# Outside the checkout, so that nothing can be imported from it.
cd "$SCRATCH" || exit
unset PYTHONPATH COMPANION_DATA COMPANION_CONFIG

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Leaves the checkout's wheel in $SCRATCH/dist.
build_wheel() {
    "$PYTHON" -m venv "$SCRATCH/builder"
    "$SCRATCH/builder/bin/pip" wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$SCRATCH/dist" "$PROJECT"
}

# expect_win LABEL COMMAND...: the command's demo, of SHEET if that is set, must end with a line that has WINS.
expect_win() {
    local ending
    "${@:2}" demo --fast ${SHEET:+"$SHEET"} >"$SCRATCH/commentary" 2>"$SCRATCH/errors" </dev/null ||
        fail "$1: the demo ended with status $?: $(cat "$SCRATCH/errors")"
    # The box plays on after a bug, such as a file that the wheel lacks, and only logs it.
    [[ ! -s $SCRATCH/errors ]] || fail "$1: the demo complained: $(cat "$SCRATCH/errors")"
    ending=$(tail -n 10 "$SCRATCH/commentary")
    grep -Ew "${WINS:-wins?}" <<<"$ending" >"$SCRATCH/winner" || fail "$1: nobody won. The demo ended with: $ending"
    echo "ok, $1: $(tail -n 1 "$SCRATCH/winner")"
}
