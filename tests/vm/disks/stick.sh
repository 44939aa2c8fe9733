#!/usr/bin/env bash
# A second disk in place of the internet: the project at COMMIT, its package, and all that apt and pip will ask for.
# shellcheck source=tests/vm/disks/common.sh
source "$(dirname "$0")/common.sh"

RELEASE=a6e08bf
stick=$WORKSHOP/stick
clone=$VM_DIR/clone

# What pip needs to build and install the project at a commit.
requirements() {
    git -C "$clone" show "$1:pyproject.toml" | "$PYTHON" -c '
import sys, tomllib
project = tomllib.load(sys.stdin.buffer)
print(*project["build-system"]["requires"], *project["project"]["dependencies"], sep="\n")'
}

rm -rf "$clone" "$stick"/{project.git,*.deb,next} "$VM_DIR"/{stick.img,*.qcow2}
mkdir -p "$stick"/{apt/partial,wheels}
commit=$(git -C "$PROJECT" rev-parse "${COMMIT:-HEAD}")
git clone --quiet --no-checkout "$PROJECT" "$clone"
git -C "$clone" checkout --quiet -B tested "$commit"
git -C "$clone" tag --force release "$RELEASE" >/dev/null
git clone --quiet --bare "$clone" "$stick/project.git"
echo "The pretend Pi gets $(git -C "$clone" log -1 --format='%h: %s')"

"$PYTHON" "$clone/systemd/deb/make_deb.py" "$stick"
# A later version, to upgrade to.
sed -i '0,/^version = .*/s//version = "99.0"/' "$clone/pyproject.toml"
"$PYTHON" "$clone/systemd/deb/make_deb.py" "$stick/next"
package=/stick/$(basename "$stick"/*.deb)
inside "$WORKSHOP" lintian --tag-display-limit 0 "$package" >"$VM_DIR/lintian.txt" 2>&1 || true

for version in tested release; do
    pip download --dest "$stick/wheels" --only-binary :all: --python-version 3.13 \
        --platform manylinux2014_x86_64 --platform manylinux_2_28_x86_64 --requirement <(requirements "$version")
done

# apt is told what the card has, so that it fetches what the card lacks.
cp "$SYSTEM/var/lib/dpkg/status" "$WORKSHOP/card-status"
cp "$WORKSHOP/lgpio/python3-lgpio.deb" "$stick/apt"
inside "$WORKSHOP" apt-get update -qq
inside "$WORKSHOP" apt-get install -y -qq --download-only --no-install-recommends -o APT::Sandbox::User=root \
    -o Dir::State::status=/card-status -o Dir::Cache::archives=/stick/apt \
    "$package" /lgpio/python3-lgpio.deb python3-venv python3-cbor2 >/dev/null
inside "$WORKSHOP" env -C /stick/apt dpkg-scanpackages . 2>/dev/null >"$stick/apt/Packages"

mkfs.ext4 -q -O ^has_journal -d "$stick" "$VM_DIR/stick.img" 1G >/dev/null
