from companion.system.doctor.live import LiveTest
from hw.events import Key
from hw.hardware import open_hardware
from hw.pattern import panel_pattern
from tests.hw.rig import BONNET, Events, rig, same


def test_presses_throws_and_noise_are_reported():
    with rig() as (hardware, events):
        mocks = hardware.mocks
        mocks.press(Key.HOLD_A)
        mocks.stick(Key.LEFT)
        mocks.reader.send_bytes(b"ROLL red 4\nBattery \x1b[2J\n\xf8\x80\n")
        test = LiveTest(BONNET, hardware, events)
        lines = list(test.run(0))
        assert same(mocks.panel.image(), panel_pattern())
    assert "Button: hold-a" in lines
    assert "Button: left is stuck. Free it, or check its wires." in lines
    assert "Reader: a throw: red 4" in lines
    assert 'Reader: not a throw: "Battery \\x1b[2J"' in lines
    assert any("is baud right?" in line for line in lines)
    assert test.summary().startswith("Never pressed: up, down, right, a, b.")


def test_a_box_whose_buttons_all_work_but_whose_panel_is_silent():
    with rig(panel_plugged=False) as (hardware, events):
        for key in Key:
            hardware.mocks.press(key)
        test = LiveTest(BONNET, hardware, events)
        assert "Display: no answer. Check its wires." in list(test.run(0))
        assert test.summary() == "Every button works."


def test_on_a_pi_the_pattern_is_explained(pi):
    events = Events()
    with open_hardware(BONNET, events.put, mock=False, root=pi.root) as hardware:
        assert any('driver = "sh1106"' in line for line in LiveTest(BONNET, hardware, events).run(0))
        assert same(pi.panel.image(), panel_pattern())
