import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's own saved games and settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)  # or keeps their computer awake
    yield folder
    # The host plays on after an error that nobody foresaw, but a test must not.
    assert not (errors := folder / "errors.log").exists(), errors.read_text()
