#!/usr/bin/env bash
# Install, upgrade or remove Tabletop Companion on Raspberry Pi OS. See docs/install.md.
set -euo pipefail
umask 022

SERVICE=tabletop-companion.service
# python3-pil brings the libraries that any Pillow wheel for 32-bit ARM needs, FreeType among them, under the names
# that this release gives them. lgpio, spidev and cbor2 have compiled parts, and no wheel for every Pi.
PACKAGES=(python3-venv python3-lgpio python3-spidev python3-pil python3-cbor2)
# The voice, and names in any script.
PACKAGES+=(espeak-ng alsa-utils fonts-unifont)
SECONDS_TO_STAY_UP=10
HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
PROJECT=$(dirname "$HERE")

root="" profile="" stand_ins="" action=install_or_upgrade
new="" old="" scratch="" settings="" display="" needs_reboot="" running=""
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

# After a dropped SSH connection nothing can be printed, and the rollback must still finish.
say() { printf '%s\n' "$*" || true; }
die() {
    say "install.sh: $*" >&2
    exit 1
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
    [[ $profile =~ ^[A-Za-z0-9-]*$ ]] || die "--profile takes a name such as waveshare-hat."
    [[ $root != / ]] || die "--root is for staging: leave it out to install on this machine."
    [[ $root || ! $stand_ins ]] || die "--stand-ins needs --root."

    PREFIX=$root/opt/tabletop-companion
    DATA=$root/var/lib/tabletop-companion
    BACKUPS=$root/var/backups/tabletop-companion
    SETTINGS=$root/etc/tabletop-companion/settings.toml
    COMMAND=$root/usr/local/bin/companion
    BOOT_CONFIG=$root/boot/firmware/config.txt
    # Not whichever python3 is first on the PATH: only the system's own sees python3-lgpio.
    PYTHON=/usr/bin/python3
    if [[ $root ]]; then PYTHON=python3; fi
    if [[ $stand_ins && -x $stand_ins/python3 ]]; then PYTHON=$stand_ins/python3; fi
}

check_machine() {
    if [[ ! $root ]]; then
        grep -qs "^Raspberry Pi" /proc/device-tree/model || die "this is not a Raspberry Pi. On a PC, use: make run"
        ((EUID == 0)) || die "this needs root: sudo $0"
    fi
    "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        die "Python 3.11 or later is needed: use Raspberry Pi OS Bookworm or later."
    mkdir -p "$root/run" || die "can't write in ${root:-/}."
    exec 9>"$root/run/tabletop-companion-install.lock"
    flock --nonblock 9 || die "another install.sh is running."
}

# Every command that asks or changes the running system goes through here, so a staged run can't reach it.
system() {
    if [[ ! $root ]]; then
        "$@"
    elif [[ $stand_ins && -x $stand_ins/$1 ]]; then
        "$stand_ins/$1" "${@:2}"
    else
        say "  (staged, not run) $*" >&2
    fi
}

install_packages() {
    local installed
    installed=$(system dpkg-query --show --showformat "\${db:Status-Status}\n" "${PACKAGES[@]}" 2>/dev/null |
        grep -cx installed || true)
    ((installed < ${#PACKAGES[@]})) || return 0
    say "Installing system packages..."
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
    install -D -m 644 -t "$new/files/etc/systemd/system" "$HERE"/*.service "$HERE"/*.socket
    install -D -m 644 -t "$new/files/etc/udev/rules.d" "$HERE"/*.rules
    install -D -m 644 "$HERE/sysusers.conf" "$new/files/etc/sysusers.d/tabletop-companion.conf"
    install -D -m 644 "$HERE/modules.conf" "$new/files/etc/modules-load.d/tabletop-companion.conf"
    install -D -m 644 -t "$new/files/etc/tabletop-companion" "$PROJECT/companion/settings.example.toml"
}

# Tries the new version on the mocks, and on the owner's settings, while the old one is still playing.
check_release() {
    local example=$new/files/etc/tabletop-companion/settings.example.toml
    settings=$SETTINGS
    if [[ ! -e $SETTINGS ]]; then
        settings=$scratch/settings.toml
        sed "${profile:+s/^#profile = .*/profile = \"$profile\"/}" "$example" >"$settings"
    elif [[ $profile ]]; then
        say "Your settings are kept, so --profile is not used. To change it, edit $SETTINGS"
    fi
    display=$(cd "$scratch" && "$new/bin/python" -I "$HERE/check_release.py" "$settings" "$root") ||
        die "put that right, and run this again."
    "$new/bin/companion" run --mock --presses /dev/null --data "$scratch/data" --config "$example" \
        >"$scratch/log" 2>&1 || die "the new version does not run: $(tail -n 20 "$scratch/log")"
}

set_up_user_and_data() {
    system systemd-sysusers "$new/files/etc/sysusers.d/tabletop-companion.conf"
    install -d -m 2770 "$DATA"
    system chown -R companion:companion "$DATA"
    if [[ ${SUDO_USER:-root} != root ]]; then
        system usermod --append --groups companion,gpio,i2c,spi,dialout,audio "$SUDO_USER"
    fi
    if [[ ! -e $SETTINGS ]]; then put "$settings" "$SETTINGS"; fi
}

set_up_bus() {
    if [[ ! -f $BOOT_CONFIG || ! $display =~ ^/dev/(i2c-1|spidev0\.[01])$ ]]; then
        [[ -e $root$display ]] || say "Switch $display on yourself: this script can't."
        return
    fi
    [[ -e $BOOT_CONFIG.before-companion ]] || cp "$BOOT_CONFIG" "$BOOT_CONFIG.before-companion"
    needs_reboot=$("$PYTHON" "$HERE/boot_config.py" "$BOOT_CONFIG" "$display")
    system modprobe i2c-dev || true
    [[ -e $root$display ]] || needs_reboot=yes
}

# Written whole and then renamed, so that a pulled plug leaves the old file or the new one.
put() {
    install -D -m 644 "$1" "$2.new"
    sync "$2.new"
    mv -T "$2.new" "$2"
}

files_of() {
    if [[ $1 && -d $1/files ]]; then find "$1/files" -type f -printf '%P\n'; fi
}

# activate RELEASE REPLACED
activate() {
    local file
    for file in $(files_of "$1"); do put "$1/files/$file" "$root/$file"; done
    for file in $(files_of "$2"); do [[ -e $1/files/$file ]] || rm -f "$root/$file"; done
    ln -sfn "releases/${1##*/}" "$PREFIX/current.new"
    mv -T "$PREFIX/current.new" "$PREFIX/current"
    mkdir -p "${COMMAND%/*}"
    ln -sfn "$PREFIX/current/bin/companion" "$COMMAND"
    sync --file-system "$PREFIX"
    system systemctl daemon-reload
    system systemctl enable --quiet "$SERVICE"
    system udevadm control --reload || true
}

# Ready, and still the same process a while later. A crash loop is "active" now and then.
comes_up() {
    local started
    system systemctl restart "$SERVICE" || return 1
    started=$(system systemctl show --value --property InvocationID "$SERVICE")
    system sleep "$SECONDS_TO_STAY_UP"
    system systemctl is-active --quiet "$SERVICE" &&
        [[ $(system systemctl show --value --property InvocationID "$SERVICE") == "$started" ]]
}

show_log() { system journalctl --unit "$SERVICE" --lines 15 --no-pager --output cat >&2 || true; }

# The new version may convert the games to a format that the old one can't read.
back_up_games() {
    install -d -m 700 "$BACKUPS"
    rm -rf "$BACKUPS/partial"
    cp -a "$DATA" "$BACKUPS/partial" || die "there is no room in $BACKUPS for a copy of the games."
    rm -rf "$BACKUPS/before-upgrade"
    mv -T "$BACKUPS/partial" "$BACKUPS/before-upgrade"
    switching=backed-up
}

restore_games() {
    local aside
    if diff -r "$BACKUPS/before-upgrade" "$DATA" >/dev/null 2>&1; then return; fi
    aside=$(mktemp -d "$BACKUPS/after-failed-upgrade-XXXX") &&
        cp -a "$BACKUPS/before-upgrade" "$aside/restored" &&
        mv -T "$DATA" "$aside/games" &&
        mv -T "$aside/restored" "$DATA" &&
        say "The games are as they were before. What the new version made of them is in $aside"
}

roll_back() {
    say "Going back to the old version..."
    system systemctl stop "$SERVICE" || true
    if [[ $switching == backed-up ]]; then restore_games || say "The games could not be put back from $BACKUPS"; fi
    activate "$old" "$new"
}

# The new version stays if it runs, or if there is no old one that does any better.
start_or_roll_back() {
    if comes_up; then
        running=yes
        return
    fi
    [[ $needs_reboot && ! $old ]] || show_log
    [[ $old ]] || return 0
    roll_back
    if comes_up; then
        switching=""
        die "the new version did not stay up, for the reason above."
    fi
    say "The old version does not start either, so the new one stays."
    activate "$new" "$old"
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
    set_up_bus
    say "Starting it..."
    if [[ $old ]]; then
        switching=stopped
        system systemctl stop "$SERVICE" || true
        back_up_games
    fi
    sync --file-system "$new"
    activate "$new" "$old"
    start_or_roll_back
    switching=""
    report
}

report() {
    say "${root:+Staged in $root. }Settings: $SETTINGS"
    if [[ ${SUDO_USER:-root} == root ]]; then
        say "To use the companion command from your own login: sudo usermod -aG companion,gpio,i2c,spi,dialout,audio NAME"
    elif [[ ! $old ]]; then
        say "From your next login you can run: companion status, companion doctor"
    fi
    if [[ $needs_reboot ]]; then
        say "Tabletop Companion is installed. One step is left, to set up the display's bus: sudo reboot"
    elif [[ ! $running ]]; then
        die "it is installed, but does not start yet, and keeps trying. For the cure: sudo companion doctor"
    elif [[ ! $root ]]; then
        say "Tabletop Companion is running."
    fi
}

uninstall() {
    local file
    if [[ -d $PREFIX/current ]]; then
        system systemctl disable --quiet --now "$SERVICE" || true
        for file in $(files_of "$PREFIX/current"); do rm -f "$root/$file"; done
        system systemctl daemon-reload
        system udevadm control --reload || true
    fi
    if [[ $(readlink "$COMMAND") == "$PREFIX"/* ]]; then rm "$COMMAND"; fi
    rm -rf "$PREFIX"
    if [[ -f $BOOT_CONFIG ]]; then "$PYTHON" "$HERE/boot_config.py" "$BOOT_CONFIG" >/dev/null; fi
    say "Tabletop Companion is removed. Any games are still in $DATA, and settings in $SETTINGS"
}

read_options "$@"
check_machine
"$action"
