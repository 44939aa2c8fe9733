# shellcheck shell=bash disable=SC2034
# Setting a box up: the steps that install.sh, the package and tabletop-companion-setup share.
# The caller sets SETUP, the folder that copy-files.sh filled, and calls name_places first.
set -euo pipefail
umask 022

SERVICE=tabletop-companion.service
OWNERS_GROUPS=companion,gpio,i2c,spi,dialout,audio
root="" stand_ins="" settings="" display="" bus_changed="" needs_reboot=""

name_places() {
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

# After a dropped SSH connection nothing can be printed, and a rollback must still finish.
say() { printf '%s\n' "$*" || true; }
die() {
    say "${0##*/}: $*" >&2
    exit 1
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

# Copied whole and then renamed, so that a pulled plug leaves the old file or the new one.
put() {
    mkdir -p "${2%/*}"
    rm -f "$2.new"
    if [[ -L $1 ]]; then cp -P "$1" "$2.new"; else install -m 644 "$1" "$2.new" && sync "$2.new"; fi
    mv -T "$2.new" "$2"
}

# Any computer can write to the card's boot partition. An editor may have added .txt to the name.
settings_on_card() { compgen -G "$root/boot/firmware/tabletop-companion.toml*" | head -n 1 || true; }

check_profile_name() { [[ $1 =~ ^[A-Za-z0-9-]*$ ]] || die "--profile takes a name such as waveshare-hat."; }

# draft_settings SCRATCH [PROFILE]: sets `settings` to a copy of those that are to be used.
draft_settings() {
    local from
    for from in "$(settings_on_card)" "$SETTINGS" "$SETUP/settings.example.toml"; do [[ ! -e $from ]] || break; done
    settings=$1/settings.toml
    install -m 644 "$from" "$settings"
    if [[ ! ${2:-} ]]; then
        return
    elif grep -q '^ *profile *=' "$from"; then
        sed -i "s/^ *profile *=.*/profile = \"$2\"/" "$settings"
    elif grep -q '^#profile =' "$from"; then
        sed -i "s/^#profile =.*/profile = \"$2\"/" "$settings"
    else
        { echo "profile = \"$2\"" && cat "$from"; } >"$settings"
    fi
}

# Sets `display` to the panel's device file. Fails, and says why, if the settings or the GPIO libraries are at fault.
check_settings() {
    local python=${SETUP%/*}/bin/python
    [[ -e $python ]] || python=$PYTHON
    display=$(cd "${settings%/*}" && "$python" -EsB "$SETUP/check_release.py" "${settings##*/}" "$root")
}

keep_settings() {
    if ! cmp -s "$settings" "$SETTINGS"; then
        if [[ -f $SETTINGS ]]; then put "$(readlink -f "$SETTINGS")" "$SETTINGS.old"; fi
        put "$settings" "$SETTINGS"
        sync --file-system "$SETTINGS"
    fi
    rm -f "$(settings_on_card)"
}

set_up_user_and_data() {
    system systemd-sysusers "$SETUP/sysusers.conf"
    install -d -m 2770 "$DATA"
    system chown -R companion:companion "$DATA"
    if [[ ${SUDO_USER:-root} != root ]]; then
        system usermod --append --groups "$OWNERS_GROUPS" "$SUDO_USER"
    fi
}

set_up_bus() {
    local bus=spi
    if [[ ! -f $BOOT_CONFIG || ! $display =~ ^/dev/(i2c-1|spidev0\.[01])$ ]]; then
        [[ -e $root$display ]] || say "Switch $display on yourself: this script can't."
        return
    fi
    [[ -e $BOOT_CONFIG.before-companion ]] || cp "$BOOT_CONFIG" "$BOOT_CONFIG.before-companion"
    bus_changed=$("$PYTHON" "$SETUP/boot_config.py" "$BOOT_CONFIG" "$display")
    system modprobe i2c-dev || true
    if [[ ! -e $root$display ]]; then
        # As raspi-config does, to spare a reboot.
        if [[ $display == /dev/i2c-1 ]]; then bus=i2c_arm; fi
        system dtparam "$bus=on" >/dev/null 2>&1 || true
        system udevadm settle --timeout=10 || true
    fi
    [[ -e $root$display ]] || needs_reboot=yes
}

give_bus_back() {
    if [[ -f $BOOT_CONFIG ]]; then "$PYTHON" "$SETUP/boot_config.py" "$BOOT_CONFIG" >/dev/null; fi
}

# A new version may convert the games to a format that the old one can't read.
back_up_games() {
    install -d -m 700 "$BACKUPS"
    rm -rf "$BACKUPS/partial"
    if ! cp -a "$DATA" "$BACKUPS/partial"; then
        rm -rf "$BACKUPS/partial"
        return 1
    fi
    sync --file-system "$BACKUPS"
    rm -rf "$BACKUPS/before-upgrade"
    mv -T "$BACKUPS/partial" "$BACKUPS/before-upgrade"
}

# Not while an image of a card is being made.
has_systemd() { [[ $root || -d /run/systemd/system ]]; }

enable_units() {
    if has_systemd; then
        system systemctl daemon-reload
        system udevadm control --reload || true
    fi
    # --force, since the link may still lead to the unit of the other way of installing.
    system systemctl enable --quiet --force "$SERVICE"
}

# Where the bus is missing the start must fail, so nobody waits for that. systemctl's own complaint names no cause.
start_service() {
    if [[ $needs_reboot ]]; then
        system systemctl restart --no-block "$SERVICE"
        return 1
    fi
    system systemctl restart "$SERVICE" 2>/dev/null
}

show_log() { system journalctl --unit "$SERVICE" --lines 15 --no-pager --output cat >&2 || true; }

offer_command() {
    if [[ ${SUDO_USER:-root} == root ]]; then
        say "To use the companion command from your own login: sudo usermod -aG $OWNERS_GROUPS NAME"
    else
        say "From your next login you can run: companion status, companion doctor"
    fi
}

# report RUNNING: fails if the box neither runs nor just needs a reboot.
report() {
    say "Settings: $SETTINGS"
    if [[ $needs_reboot ]]; then
        say "Tabletop Companion is installed. One step is left, to set up the display's bus: sudo reboot"
    elif [[ ! $1 ]]; then
        say "Tabletop Companion is installed, but does not start yet, and keeps trying." >&2
        say "For the cure: sudo companion doctor" >&2
        return 1
    elif [[ ! $root ]]; then
        say "Tabletop Companion is running."
    fi
}

# What a release that install.sh built has outside its own folder.
files_of() {
    if [[ $1 && -d $1/files ]]; then find "$1/files" ! -type d -printf '%P\n'; fi
}

# The command goes first. If the package is taking over, its unit would otherwise start the old program.
remove_releases() {
    local file
    if [[ $(readlink "$COMMAND") == "$PREFIX"/* ]]; then rm "$COMMAND"; fi
    for file in $(files_of "$PREFIX/current"); do rm -f "$root/$file"; done
    rm -rf "$PREFIX"
}
