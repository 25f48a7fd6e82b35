import pytest


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("chat.model", "qwen3:4b", "qwen3:4b"),
        ("chat.model", "7", "7"),
        ("chat.timeout", "2.5", 2.5),
        ("chat.persona", 'Say "hi"\n[ok]', 'Say "hi"\n[ok]'),
        ("mcp.trust", "True", True),
        ("tools.http_hosts", "a.example, b.example", ["a.example", "b.example"]),
        ("routes.cooking.examples", '["soup, please"]', ["soup, please"]),
    ],
)
def test_a_setting_is_read_back_as_it_was_set(cli, key, typed, value):
    assert cli("config", "set", key, typed).code == 0
    assert cli("config", "get", key, "--json").json == value


@pytest.mark.parametrize(
    ("key", "typed", "hint"),
    [
        ("chat.modle", "x", "chat.model"),
        ("chat.timeout", "soon", "a number"),
        ("chat.timeout", "-1", "between"),
        ("chat.timeout", "nan", "between"),
        ("learning.mode", "maybe", "auto, offer, off"),
        ("chat", "x", "section"),
        ("chat.model.size", "x", "no setting"),
    ],
)
def test_a_wrong_key_or_value_is_refused_with_a_hint(cli, home, key, typed, hint):
    result = cli("config", "set", "--", key, typed)
    assert result.code == 2 and hint in result.err
    assert not (home / "config.toml").exists()


def test_comments_survive_and_a_bad_value_can_be_mended(cli, home):
    home.mkdir()
    (home / "config.toml").write_text("# mine\n[chat]\ntimeout = 'soon'\n")
    assert cli("config", "unset", "chat.timeout").code == 0

    assert (home / "config.toml").read_text().startswith("# mine")
    assert cli("config", "get", "chat.timeout").out == "60.0\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_come_from_a_windows_editor(cli, home, encoding):
    home.mkdir()
    (home / "config.toml").write_bytes('[chat]\r\npersona = "Grüße für 7 €"\r\n'.encode(encoding))
    assert cli("config", "set", "chat.timeout", "5").code == 0
    assert cli("config", "get", "chat.persona").out == "Grüße für 7 €\n"


def test_changing_the_embedder_of_a_filled_store_asks(judge, cli):
    cli("remember", "My bicycle is orange")

    assert cli("config", "set", "embedding.backend", "ollama").code == 2
    assert cli("config", "get", "embedding.backend").out == "onnx\n"
    changed = cli("config", "set", "embedding.backend", "ollama", "--yes")

    assert changed.code == 0 and "aria reindex" in changed.err
    assert cli("doctor").code == 1
    assert cli("config", "unset", "embedding.backend").code == 0
    assert cli("doctor").code == 0
