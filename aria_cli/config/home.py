"""Where aria keeps its two files."""

import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Home:
    database: Path
    config: Path


def find_home(folder: str | os.PathLike[str] | None = None) -> Home:
    """The given folder, else `ARIA_HOME`, else the platform's data and config folders."""
    if named := folder or os.environ.get("ARIA_HOME"):
        data = config = Path(named).expanduser().absolute()
    else:
        import platformdirs

        data = platformdirs.user_data_path("aria", appauthor=False)
        config = platformdirs.user_config_path("aria", appauthor=False)
    return Home(data / "aria.db", config / "config.toml")
