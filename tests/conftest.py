import pytest

from voicegame.packs.decks import reading


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's own saved games and settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)  # or keeps their computer awake
    yield folder
    # The host plays on after an error that nobody foresaw, but a test must not.
    assert not (errors := folder / "errors.log").exists(), errors.read_text()


@pytest.fixture
def saved(tmp_path):
    """Saves a list as a file, and reads it as a pack."""

    def read(content, game="animals"):
        path = tmp_path / "list.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reading(game, path)

    return read
