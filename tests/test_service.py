"""The notifier and the menu's switch-off, against real sockets."""

import os
import socket
import uuid

import pytest

from companion.errors import CompanionError
from companion.system.service import Notifier, switch_off


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def listening(address):
    listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    listener.bind(str(address))
    return listener


def received(listener):
    messages = []
    while True:
        try:
            messages.append(listener.recv(256, socket.MSG_DONTWAIT).decode())
        except BlockingIOError:
            return messages


@pytest.fixture
def systemd(tmp_path):
    with listening(tmp_path / "n") as listener:
        yield listener


def environment(listener, **changes):
    return {"NOTIFY_SOCKET": listener.getsockname(), "WATCHDOG_USEC": "40000000", **changes}


def test_a_whole_life_is_reported_in_order(systemd):
    notifier = Notifier(environment(systemd, WATCHDOG_PID=str(os.getpid())))
    notifier.ready()
    notifier.feed()
    notifier.stopping()
    assert received(systemd) == ["READY=1", "WATCHDOG=1", "STOPPING=1"]


def test_an_abstract_socket_is_reached():
    name = f"companion-test-{uuid.uuid4()}"
    with listening("\0" + name) as listener:
        Notifier({"NOTIFY_SOCKET": "@" + name}).ready()
        assert received(listener) == ["READY=1"]


def test_the_watchdog_is_fed_four_times_a_period_however_fast_the_loop_turns(systemd):
    clock = Clock()
    notifier = Notifier(environment(systemd), clock)
    fed = []
    for tenth in range(400):
        clock.now = tenth / 10
        notifier.feed()
        fed += [clock.now for _ in received(systemd)]
    assert fed == [0, 10, 20, 30]


@pytest.mark.parametrize(
    "changes",
    [
        {"WATCHDOG_PID": str(os.getppid())},
        {"WATCHDOG_PID": "me"},
        {"WATCHDOG_USEC": ""},
        {"WATCHDOG_USEC": "0"},
        {"WATCHDOG_USEC": "-5"},
        {"WATCHDOG_USEC": "9" * 400},
    ],
    ids=["another process", "bad pid", "empty", "zero", "negative", "huge"],
)
def test_only_a_watchdog_on_this_process_is_fed(systemd, changes):
    notifier = Notifier(environment(systemd, **changes))
    notifier.feed()
    notifier.ready()
    assert received(systemd) == ["READY=1"]


def test_a_full_socket_blocks_nothing_and_the_lost_feed_is_sent_on_the_next_turn(systemd):
    notifier = Notifier(environment(systemd), Clock())
    for _ in range(5000):
        notifier.ready()
    notifier.feed()
    assert "WATCHDOG=1" not in received(systemd)
    notifier.feed()
    assert received(systemd) == ["WATCHDOG=1"]


@pytest.mark.parametrize("address", [None, "", "n", "{tmp}/missing", "{tmp}/" + "x" * 200])
def test_without_a_usable_address_nothing_is_sent_or_raised(systemd, tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    named = {} if address is None else {"NOTIFY_SOCKET": address.format(tmp=tmp_path)}
    notifier = Notifier({"WATCHDOG_USEC": "1000", **named})
    notifier.ready()
    notifier.feed()
    notifier.stopping()
    assert received(systemd) == []


def test_switching_off_sends_one_request(systemd):
    switch_off(systemd.getsockname())
    assert received(systemd) == ["off"]


def test_a_computer_with_no_service_is_not_switched_off(tmp_path):
    with pytest.raises(CompanionError, match="Only an installed box"):
        switch_off(str(tmp_path / "missing"))


def test_a_stopped_socket_unit_is_named(tmp_path):
    listening(tmp_path / "off").close()
    with pytest.raises(CompanionError, match=r"tabletop-companion-off\.socket is not running"):
        switch_off(str(tmp_path / "off"))
