import time

import pytest

from hw.buzzer import TUNES
from tests.hw.rig import PATIENCE, rig, wired


@pytest.mark.parametrize("name", TUNES)
def test_a_tune_plays_its_notes_and_falls_silent(name):
    notes = [hertz for hertz, _ in TUNES[name]]
    with rig(wired(buzzer={"pin": 12})) as (hardware, _):
        hardware.mocks.pins.tones.clear()
        hardware.buzzer.play(name)
        give_up = time.monotonic() + PATIENCE
        while hardware.mocks.tones != notes or hardware.mocks.pins.pin(12).frequency:
            assert time.monotonic() < give_up
            time.sleep(0.01)


def test_without_a_buzzer_nothing_sounds():
    with rig() as (hardware, _):
        hardware.buzzer.play("win")
    assert hardware.mocks.tones == []
