"""Koala Kart: the kinds of space and card, as records spell them and as people see them."""

from collections.abc import Sequence

from companion.messages import _, forms, pgettext
from companion.messages.words import Icon, with_icon
from companion.vocabulary.track import PLAIN, PLAIN_LABEL, START, START_LABEL

SURPRISE, TURBO, BACKWARDS, FENCE, THORNS = "surprise", "turbo", "backwards", "fence", "thorns"
DART, HEARTS, ROD, RAMP, BRIDGE = "dart", "hearts", "rod", "ramp", "bridge"
SPACES = (PLAIN, SURPRISE, TURBO, BACKWARDS)
TRAPS = (FENCE, THORNS, BACKWARDS)

KINDS = {
    START: (Icon.FLAG.value, START_LABEL),
    SURPRISE: ("❓", _("surprise")),
    TURBO: ("⚡", _("turbo")),
    BACKWARDS: ("⏪", _("backwards")),
    FENCE: ("🚧", _("fence")),
    THORNS: ("🌵", _("thorns")),
    DART: ("🎯", _("dart")),
    HEARTS: ("💕", _("hearts")),
    ROD: ("🎣", _("rod")),
    RAMP: ("📐", _("ramp")),
    BRIDGE: ("🌉", _("bridge")),
}
LABELS: dict[str, str] = {kind: label for kind, (_icon, label) in KINDS.items()}
ICONS: dict[str, str] = {kind: forms(icon, spoken=label) for kind, (icon, label) in KINDS.items()}
NAMES: dict[str, str] = {PLAIN: PLAIN_LABEL} | {kind: with_icon(icon, label) for kind, (icon, label) in KINDS.items()}
_SPACES = {SURPRISE: pgettext("landmark", "surprise"), TURBO: pgettext("landmark", "turbo")}
_SPACES[BACKWARDS] = pgettext("landmark", "backwards")
LANDMARKS = ICONS | {kind: forms(KINDS[kind][0], spoken=word) for kind, word in _SPACES.items()}


def landmarks(kinds: Sequence[str]) -> list[str]:
    """Return what each kind of space is called in an order, or PLAIN if it is no landmark."""
    return [LANDMARKS.get(kind, PLAIN) for kind in kinds]
