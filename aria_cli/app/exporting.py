"""Exports and backups."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from aria_cli.app.base import Base

if TYPE_CHECKING:
    from aria_cli.maintenance.backup import Backup
    from aria_cli.maintenance.export.writing import Exported


class Exporting(Base):
    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> "Exported":
        """Write everything to a `.jsonl` file that `import_path` restores, or to a `.md` file to read.

        An earlier export is replaced; any other file only with `force`.
        """
        from aria_cli.maintenance.export import export

        return export(self._store, Path(path).expanduser(), force=force)

    def backup(self, path: str | os.PathLike[str], *, force: bool = False) -> "Backup":
        """Copy the database. An earlier backup is replaced; any other file only with `force`."""
        from aria_cli.maintenance.backup import backup

        return backup(self._store, Path(path).expanduser(), force=force)
