"""Keeping the computer awake, against a private D-Bus with a stand-in for GNOME's session manager."""

import subprocess
import threading
from contextlib import closing, suppress
from itertools import count

import pytest
from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from scripts.rigs.room import until
from scripts.rigs.stepped_room import SteppedRoom
from voicegame.loop.awake import ABANDONED

pytestmark = pytest.mark.slow
SUSPEND, IDLE = 4, 8  # GNOME's flags for the computer's sleep, and the screen's
GAME = ("play", "familou", "--players", "Jo,Sam")
SCREEN = ("--screen", "--phones-address", "127.0.0.1:0")
BUS = """<busconfig><listen>unix:dir={}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@pytest.fixture
def bus(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("bus")
    (folder / "bus.conf").write_text(BUS.format(folder))
    command = ["dbus-daemon", f"--config-file={folder / 'bus.conf'}", "--nofork", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", daemon.stdout.readline().strip())
        yield
        daemon.kill()


@pytest.fixture
def held(bus):
    """The flags of each request to stay awake that has not been withdrawn."""
    held, cookies = {}, count(1)

    def serve():
        with suppress(OSError, ValueError):  # the bus has gone
            while message := connection.receive():
                if message.header.message_type is not MessageType.method_call:
                    continue
                if message.header.fields[HeaderFields.member] == "Inhibit":
                    held[cookie := next(cookies)] = message.body[-1]
                    connection.send(new_method_return(message, "u", (cookie,)))
                else:
                    del held[message.body[0]]
                    connection.send(new_method_return(message))

    with closing(open_dbus_connection()) as connection:
        connection.send_and_get_reply(message_bus.RequestName("org.gnome.SessionManager"))
        threading.Thread(target=serve, daemon=True).start()
        yield lambda: sorted(held.copy().values())


@pytest.mark.parametrize(
    ("options", "flags"), [(["--no-voice"], [SUSPEND]), (["--text", *SCREEN], [SUSPEND, IDLE])]
)
def test_it_stays_awake_until_the_evening_ends(held, options, flags):
    with SteppedRoom() as room:
        room.start(*GAME, *options)
        room.type("finish the game")  # the table may play again
        until(lambda: held() == flags)
    until(lambda: held() == [])


def test_a_table_that_has_gone_away_lets_it_sleep(held):
    with SteppedRoom() as room:
        room.start(*GAME, "--no-voice")
        room.type("pause")
        until(lambda: held() == [SUSPEND])
        room.loop.clock = lambda: room.now + ABANDONED
        room.wait(0.1)
        until(lambda: held() == [])
        room.type("carry on")
        until(lambda: held() == [SUSPEND])


def test_where_nothing_can_keep_it_awake_it_plays_on_in_silence(bus, capfd, recwarn):
    with SteppedRoom() as room:
        room.start(*GAME, "--text", *SCREEN)
        room.type("score")
        room.expect("home")
    assert (capfd.readouterr().err, list(recwarn)) == ("", [])
