#!/usr/bin/env bash
# Install, upgrade or remove Tabletop Companion on Raspberry Pi OS. See docs/install.md.
HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
PROJECT=$(dirname "$HERE")
SETUP=$HERE
# shellcheck source=systemd/setup.sh
source "$HERE/setup.sh"

mapfile -t PACKAGES < <(grep '^[a-z]' "$HERE/packages.txt")
# python3-pil brings the libraries that any Pillow wheel for 32-bit ARM needs, FreeType among them, under the names
# that this release gives them. cbor2 has compiled parts, and no wheel for every Pi.
PACKAGES+=(python3-venv python3-pil python3-cbor2)
SECONDS_TO_STAY_UP=10

profile="" action=install_or_upgrade
new="" old="" scratch="" running=""
# Set from the moment the old version is stopped until the outcome is known: "stopped", then "backed-up".
switching=""

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [OPTIONS]

Installs Tabletop Companion as a service. Run again, it upgrades, and keeps settings and games.

  --profile NAME   How the box is built, for a first install: adafruit-bonnet (the default),
                   waveshare-hat, breadboard or three-buttons
  --uninstall      Remove the program. Settings and games stay
  --root DIR       Stage the files under DIR, and only list the commands that would change the system
  --stand-ins DIR  With --root: where DIR has a program of a command's name, run that in its place
END
}

read_options() {
    while (($#)); do
        case $1 in
            --root=* | --profile=* | --stand-ins=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
            --root | --profile | --stand-ins) [[ ${2:-} && $2 != -* ]] || die "$1 needs a value." ;;&
            --root) root=$(realpath -m "$2") && shift ;;
            --profile) profile=$2 && shift ;;
            --stand-ins) stand_ins=$(realpath -m "$2") && shift ;;
            --uninstall) action=uninstall ;;
            -h | --help) usage && exit ;;
            *) die "unknown option $1: try --help." ;;
        esac
        shift
    done
    check_profile_name "$profile"
    [[ $root != / ]] || die "--root is for staging: leave it out to install on this machine."
    [[ $root || ! $stand_ins ]] || die "--stand-ins needs --root."
    name_places
}

check_machine() {
    if [[ ! $root ]]; then
        grep -qs "^Raspberry Pi" /proc/device-tree/model || die "this is not a Raspberry Pi. On a PC, use: make run"
        ((EUID == 0)) || die "this needs root: sudo $0"
    fi
    if [[ -e $root/usr/lib/systemd/system/$SERVICE ]]; then
        die "this box has the package. Upgrade it with: sudo apt install ./FILE.deb
To remove it, or to use this script instead, run: sudo apt remove tabletop-companion. The games and settings stay."
    fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        die "Python 3.11 or later is needed: use Raspberry Pi OS Bookworm or later."
    mkdir -p "$root/run" || die "can't write in ${root:-/}."
    exec 9>"$root/run/tabletop-companion-install.lock"
    flock --nonblock 9 || die "another install.sh is running."
}

install_packages() {
    local installed
    installed=$(system dpkg-query --show --showformat "\${db:Status-Status}\n" "${PACKAGES[@]}" 2>/dev/null |
        grep -cx installed || true)
    ((installed < ${#PACKAGES[@]})) || return 0
    say "Installing system packages..."
    # apt refuses to work until what a power cut interrupted is finished.
    DEBIAN_FRONTEND=noninteractive system dpkg --configure --pending || true
    system apt-get update -qq || say "The package lists could not be updated. Trying with the old ones."
    DEBIAN_FRONTEND=noninteractive system apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${PACKAGES[@]}" ||
        die "apt could not install ${PACKAGES[*]}. Is the Pi online, and is this Raspberry Pi OS?"
}

# A release is a virtual environment, and under files/ what belongs with it elsewhere on the system.
build_release() {
    say "Building the new version..."
    mkdir -p "$PREFIX/releases"
    new=$(mktemp -d "$PREFIX/releases/$(date +%Y%m%d)-XXXX")
    chmod 755 "$new"
    "$PYTHON" -m venv --system-site-packages "$new" || die "Python could not make an environment in $new."
    # pip takes from the system only what is new enough, which its gpiozero is not. Nothing is compiled: a Zero
    # would take an hour. Root's own ~/.local is hidden, because the service could not see it.
    PYTHONNOUSERSITE=1 "$new/bin/pip" install --quiet --disable-pip-version-check --no-cache-dir \
        --only-binary :all: "$PROJECT" || die "pip could not install the program. Is the Pi online?"
    SETUP=$new/setup
    "$HERE/copy-files.sh" "$new/files/etc" "$SETUP"
    install -D -m 644 -t "$new/files/etc/tabletop-companion" "$SETUP/settings.example.toml"
    mkdir -p "$new/files/usr/local/sbin"
    ln -s -t "$new/files/usr/local/sbin" "$PREFIX"/current/setup/tabletop-companion-{setup,wifi}
}

# Tries the new version on the mocks, and on the owner's settings, while the old one is still playing.
check_release() {
    if [[ $profile && -e $SETTINGS ]]; then
        say "Your settings are kept. To change them afterwards: sudo tabletop-companion-setup --profile $profile"
        profile=""
    fi
    draft_settings "$scratch" "$profile"
    check_settings || die "put that right, and run this again."
    "$new/bin/companion" run --mock --presses /dev/null --data "$scratch/data" --config "$SETUP/settings.example.toml" \
        >"$scratch/log" 2>&1 || die "the new version does not run: $(tail -n 20 "$scratch/log")"
}

link_program() {
    ln -sfn "releases/${1##*/}" "$PREFIX/current.new"
    mv -T "$PREFIX/current.new" "$PREFIX/current"
    mkdir -p "${COMMAND%/*}"
    ln -sfn "$PREFIX/current/bin/companion" "$COMMAND"
    sync --file-system "$PREFIX"
}

# put_files RELEASE REPLACED
put_files() {
    local file
    for file in $(files_of "$1"); do put "$1/files/$file" "$root/$file"; done
    for file in $(files_of "$2"); do [[ -e $1/files/$file || -L $1/files/$file ]] || rm -f "$root/$file"; done
    sync --file-system "$PREFIX"
}

# A new program runs under an old unit, but an old program may not know a new unit's options.
# Both switches keep to that, so the box starts wherever the plug is pulled.
switch_to_new() {
    link_program "$new"
    put_files "$new" "$old"
    enable_units
    sync --file-system "$PREFIX"
}

switch_to_old() {
    put_files "$old" "$new"
    link_program "$old"
    enable_units
}

# Ready, and still the same process a while later. A crash loop is "active" now and then.
comes_up() {
    local started
    start_service || return 1
    started=$(system systemctl show --value --property InvocationID "$SERVICE")
    system sleep "$SECONDS_TO_STAY_UP"
    system systemctl is-active --quiet "$SERVICE" &&
        [[ $(system systemctl show --value --property InvocationID "$SERVICE") == "$started" ]]
}

restore_games() {
    local aside
    if diff -r "$BACKUPS/before-upgrade" "$DATA" >/dev/null 2>&1; then return; fi
    aside=$(mktemp -d "$BACKUPS/after-failed-upgrade-XXXX") &&
        cp -a "$BACKUPS/before-upgrade" "$aside/restored" &&
        sync --file-system "$aside" &&
        mv -T "$DATA" "$aside/games" &&
        mv -T "$aside/restored" "$DATA" &&
        say "The games are as they were before. What the new version made of them is in $aside"
}

roll_back() {
    say "Going back to the old version..."
    system systemctl stop "$SERVICE" || true
    if [[ $switching == backed-up ]]; then restore_games || say "The games could not be put back from $BACKUPS"; fi
    switch_to_old
}

# The new version stays if it runs, or if there is no old one that does any better.
start_or_roll_back() {
    if comes_up; then
        running=yes
        return
    fi
    # Without the bus, the old version could do no better.
    [[ ! $needs_reboot ]] || return 0
    show_log
    [[ $old ]] || return 0
    roll_back
    if comes_up; then
        switching=""
        die "the new version did not stay up, for the reason above."
    fi
    say "The old version does not start either, so the new one stays."
    switch_to_new
    system systemctl restart --no-block "$SERVICE"
}

# Runs on every way out: success, an error, Ctrl-C or a dropped connection.
finish() {
    local status=$? release
    trap '' INT TERM HUP PIPE
    set +e
    if [[ $switching ]]; then
        roll_back
        system systemctl restart --no-block "$SERVICE"
    fi
    for release in "$PREFIX"/releases/*; do
        [[ $release -ef $PREFIX/current || ($switching && $release -ef $old) ]] || rm -rf "$release"
    done
    rm -rf "$scratch"
    if ((status)) && [[ $old -ef $PREFIX/current ]]; then say "The old version is still in place." >&2; fi
    exit "$status"
}

install_or_upgrade() {
    if [[ -d $PREFIX/current ]]; then old=$(readlink -f "$PREFIX/current"); fi
    scratch=$(mktemp -d)
    trap finish EXIT
    trap 'exit 1' INT TERM HUP PIPE
    install_packages
    build_release
    check_release
    set_up_user_and_data
    keep_settings
    set_up_bus
    say "Starting it..."
    if [[ $old ]]; then
        switching=stopped
        system systemctl stop "$SERVICE" || true
        back_up_games || die "there is no room in $BACKUPS for a copy of the games."
        switching=backed-up
    fi
    sync --file-system "$new"
    switch_to_new
    start_or_roll_back
    switching=""
    if [[ $root ]]; then say "Staged in $root."; fi
    if [[ ! $old ]]; then offer_command; fi
    report "$running"
}

uninstall() {
    if [[ -d $PREFIX/current ]]; then system systemctl disable --quiet --now "$SERVICE" || true; fi
    remove_releases
    system systemctl daemon-reload
    system udevadm control --reload || true
    give_bus_back
    say "Tabletop Companion is removed. Any games are still in $DATA, and settings in $SETTINGS"
}

read_options "$@"
check_machine
"$action"
