#!/usr/bin/env bash
# Installs the wheel in Debian's arm64 Python under qemu, and lets the demo win a game.
# Needs a Debian PC and the network, but not root: apt only downloads, with a state of its own.
set -euo pipefail
# shellcheck source=/dev/null
source "$(dirname "$0")/common.sh"

command -v apt-get >/dev/null || fail "this needs Debian's apt-get"

# unpack ARCHITECTURE FOLDER PACKAGE...: the packages and all that they depend on, from this machine's mirrors.
unpack() {
    local state=$SCRATCH/apt-$1 package
    mkdir -p "$state/lists/partial" "$state/archives/partial" "$2"
    touch "$state/status"
    local options=(
        -qq -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)"
    )
    # The system's hooks would act on the system's own cache.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/apt.conf"
    options+=(-c "$state/apt.conf")
    apt-get "${options[@]}" update || echo "Some package lists are missing. Going on with the others." >&2
    apt-get "${options[@]}" install --yes --download-only --no-install-recommends "${@:3}"
    for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$2"; done
}

ARM=$SCRATCH/arm64
unpack "$(dpkg --print-architecture)" "$SCRATCH/qemu" qemu-user-static
unpack arm64 "$ARM" python3 python3-venv
[[ -e $ARM/lib ]] || ln -s usr/lib "$ARM/lib"
build_wheel

arm() { "$SCRATCH/qemu/usr/bin/qemu-aarch64-static" -L "$ARM" "$@"; }

# An emulated process can't start another ARM program, as venv would to install pip. So pip runs from its wheel.
arm "$ARM/usr/bin/python3" -m venv --without-pip "$SCRATCH/venv"
python=$SCRATCH/venv/bin/python
pip=("$ARM"/usr/share/python-wheels/pip-*.whl)
arm "$python" "${pip[0]}/pip" install --quiet --disable-pip-version-check --no-compile --only-binary :all: \
    "$SCRATCH"/dist/*.whl

machine=$(arm "$python" -c 'import platform; print(platform.machine(), "Python", platform.python_version())')
[[ $machine == aarch64* ]] || fail "the emulated Python says that it is $machine"
expect_win "$machine" arm "$python" "$SCRATCH/venv/bin/companion"
