"""Keeps the disk up to date with the evening."""

from ..errors import BadInput
from ..host.evening import Evening
from ..host.table.records import Records
from ..host.table.settings import Settings
from . import records_file, settings_file
from .saves import Save


class Autosave:
    def __init__(
        self, settings: Settings | None, offered: Save | None = None, records: Records | None = None
    ) -> None:
        """`settings` and `records` as they stand on disk, or None if that file must be left alone."""
        self._settings, self._records = settings, records
        self._save, self._game = offered, 0  # a resumed game is the evening's game 0
        self.failing = False

    def keep(self, evening: Evening) -> str | None:
        """Returns why it could not, but only the first time running."""
        try:
            self._keep_game(evening)
            if self._settings and self._settings != evening.settings:
                settings_file.update(self._settings, evening.settings)
                self._settings = evening.settings
            if self._records is not None and self._records != evening.book.records:
                records_file.update(self._records, evening.book.records)
                self._records = evening.book.records
        except (OSError, BadInput) as error:
            told, self.failing = self.failing, True
            return None if told else getattr(error, "strerror", None) or str(error)
        self.failing = False
        return None

    def _keep_game(self, evening: Evening) -> None:
        if not evening.match:
            return
        if not self._save or evening.games != self._game:
            if self._save:
                self._save.close(redealt=self._game > 0)
            self._save, self._game = Save(), evening.games
        self._save.write(evening.match, evening.earlier_winners, evening.clock)

    def close(self) -> None:
        if self._save:
            self._save.close()
