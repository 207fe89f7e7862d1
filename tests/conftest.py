import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's own saved games and settings."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("VOICEGAME_HOME", str(folder))
    return folder
