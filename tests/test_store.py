import stat

import apsw


def test_the_file_is_readable_by_its_owner_only(aria, home):
    aria.remember("My bike is orange")
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.iterdir()} == {0o600}


def test_a_file_from_a_newer_version_is_refused_and_left_alone(cli, home):
    cli("conversations", "list")
    db = apsw.Connection(str(home / "aria.db"))
    db.pragma("user_version", 999)
    db.close()
    before = (home / "aria.db").read_bytes()

    result = cli("conversations", "list")

    assert result.code == 1
    assert "newer aria" in result.err
    assert (home / "aria.db").read_bytes() == before
