"""What is wrong shows on the panel and in `companion doctor`, and the box plays on."""

from tests.vm.box import SERVICE
from tests.vm.host import wait_for


def diagnosis(box):
    done = box.attempt("companion doctor")
    assert done.status == 1, done.output
    return " ".join(done.output.split())


def test_bad_settings(box):
    box.restart_with('players = ["Zoe", "Max"]')
    box.restart_with("version = 1\nplayers = [Mia, Leo]")
    box.reboot()
    box.sees("⚠ Settings", "line 2")
    assert "line 2" in diagnosis(box)
    box.leave_page("Which game?")
    box.press("up")
    box.sees("Zoe")
    assert box.unit("NRestarts") == "0"


def test_a_busy_pin(box):
    box.root(r"printf '[all]\ndtoverlay=w1-gpio\n' >>/boot/firmware/config.txt")
    box.reboot()
    box.sees("⚠ Pin in use", "GPIO 4")
    assert "GPIO 4" in diagnosis(box)
    box.leave_page("Which game?")
    box.start_game()
    assert box.unit("NRestarts") == "0"


def test_a_start_that_fails_until_its_cause_has_gone(box):
    box.root(f"chmod 600 /dev/gpiochip0; systemctl restart --no-block {SERVICE}")
    wait_for("a second try", lambda: int(box.unit("NRestarts")) >= 2)
    box.sees("/dev/gpiochip0")
    assert "It fails" in diagnosis(box)
    box.root("chmod 660 /dev/gpiochip0")
    box.sees("Which game?")
