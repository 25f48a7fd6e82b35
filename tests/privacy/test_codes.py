"""The rule for whatever looks like a code. It needs no judge."""

import pytest

from aria_cli.language.credentials import holds_credential, holds_identity_number, secret_spans

SECRETS = """\
gmail pass is Xk29!plm
wifi: HomeNet / mango7788
The key safe is 7391
My phone unlocks with 908172
my pasword for ebay is Kettle55
My recovery words are apple river stone candle
Mon mot de passe est Soleil88
change the router password to Falcon77 tomorrow
look up the wifi key sunflower-4471
bike lock code 8812
My bank PIN is 1985
the code for the shed 4 8 2 1
4471 opens the side gate
netflix pw marmalade
gmail pass is sunshine
the password is correct horse
DB_PASSWORD=hunter2
"api_key": "a1b2c3d4"
**Password:** swordfish
Site: ebay; Password: otter; User: me
fetch https://bob:hunter2@example.org/a
visa 4111 1111 1111 1111
mailgun 3f9a1c0b7d2e4f6a8b9c0d1e2f3a4b5c
disney is Tr0ub4d&or
Der Türcode ist 5521
Mein Passwort lautet Apfelbaum
我的密码是hunter2"""
HARMLESS = """\
The wifi password is on the fridge
I keep my passwords in Bitwarden
I changed my password in 2024
what is my bank PIN?
The spare key is at number 114
My alarm is at 0630
The wifi costs 300 a year
The router is a Fritzbox 7590
My post code is LS81AB
The exit code is 137
zip code 60614
Run it with --max-tokens 400
See https://example.org/badge/Join-4A154B?logo=Slack1
The code is formatted with black and runs on python311
Code review for PR 1234 is due on Friday
We sign tokens with sha256
Passwords are hashed before they are stored
The password is required
The fix is in commit 51a1ac2f51a1ac2f51a1ac2f51a1ac2f51a1ac2f
My email is Tom1985@example.org
Kirsty is on 07700 900123
The ISBN is 978-0-306-40615-7
My bus pass is expired
The shop opens at 0900
i drive a 2017 skoda octavia, reg YD17 KLM"""


@pytest.mark.parametrize("text", SECRETS.splitlines())
def test_a_code_is_found(text):
    assert holds_credential(text)


@pytest.mark.parametrize("text", HARMLESS.splitlines())
def test_talk_of_passwords_and_other_numbers_is_not(text):
    assert not holds_credential(text)


@pytest.mark.parametrize(
    ("text", "after", "secret"),
    [
        ("Bins go out on Monday. The key safe is 7391. Rent is 1200.", "", ["The key safe is 7391."]),
        ("actually it's Lynx4455", "my email password is Orca9921", ["actually it's Lynx4455"]),
        ("no wait, 4471", "the door code is 4417", ["no wait, 4471"]),
        ("rent is 1200", "the door code is 4417", []),
        ("Recovery words:\n1. apple\n2. river\n\nBuy milk", "", ["1. apple", "2. river"]),
        ("# Passwords\n\n- ebay: Kettle55\n\n# Bins\n\nCollection 4471", "", ["- ebay: Kettle55"]),
        ("| site | password |\n| ebay | a | Kettle55 |\n\nCall 4471 today", "", ["| ebay | a | Kettle55 |"]),
    ],
)
def test_only_the_sentence_or_row_that_gives_it_is_secret(text, after, secret):
    assert [text[start:stop] for start, stop in secret_spans(text, after)] == secret


@pytest.mark.parametrize("run", ["key_", "-", "= ", "is ", "a1", "1 "])
def test_a_long_run_of_anything_is_read_to_its_end(run):
    assert holds_credential(f"code {run * 3_000} x.\nThe key safe is 7391")


def test_an_identity_number_is_found():
    assert holds_identity_number("My passport is X1234567")
    assert not holds_identity_number("My passport expires in 2031")
