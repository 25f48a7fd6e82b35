"""`aria config`. It works without the store, so that it can mend a setting that stops the store opening."""

import json
from typing import Annotated, Any

import typer

from aria_cli.cli.common import Json, Yes, new_app, open_aria
from aria_cli.cli.terminal import note, report, require_yes, say

app = new_app("Show and change settings.")
Key = Annotated[str, typer.Argument(metavar="KEY", help="A setting, such as chat.model.")]


@app.command("list", epilog="Example: aria config list")
def list_(as_json: Json = False) -> None:
    """Show every setting with its value."""
    from aria_cli.config import file, home

    report(file.flatten(file.load(home.find_home().config)), as_json, _show_all)


@app.command(epilog="Example: aria config get chat.model")
def get(key: Key, as_json: Json = False) -> None:
    """Show one setting's value."""
    from aria_cli.config import file, home

    value = file.get(file.load(home.find_home().config), key)
    report(value, as_json, lambda value: say(value if isinstance(value, str) else _written(value)))


@app.command("set", epilog="Example: aria config set chat.timeout 120")
def set_(
    key: Key,
    value: Annotated[str, typer.Argument(metavar="VALUE", help="For a list, separate items with commas.")],
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Change a setting."""
    _change(key, value, yes, as_json)


@app.command(epilog="Example: aria config unset chat.model")
def unset(key: Key, yes: Yes = False, as_json: Json = False) -> None:
    """Put a setting back to its default."""
    _change(key, None, yes, as_json)


@app.command(epilog="Example: aria config path")
def path(as_json: Json = False) -> None:
    """Show where the settings and the database are."""
    from aria_cli.config.home import find_home

    report(find_home(), as_json, lambda home: say(f"config    {home.config}\ndatabase  {home.database}"))


def _change(key: str, value: str | None, yes: bool, as_json: bool) -> None:
    from aria_cli.config import file
    from aria_cli.config.home import find_home

    home = find_home()
    text, settings = file.changed(home.config, key, value)
    if key.startswith("embedding") and home.database.exists():
        with open_aria() as aria:
            outdates = aria.outdates_vectors(key, value)
        if outdates:
            note(
                "The stored vectors come from another embedder. Recall will use keywords alone until you run:"
            )
            note(("  aria reindex", "bold"))
            if not require_yes("Change the embedder?", yes):
                note("Nothing was changed.")
                return
    file.save(home.config, text)
    flat = file.flatten(settings)
    report({name: flat[name] for name in flat if f"{name}.".startswith(f"{key}.")}, as_json, _show_all)


def _show_all(settings: dict[str, Any]) -> None:
    for key, value in settings.items():
        say((key, "cyan"), f" = {_written(value)}")


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
