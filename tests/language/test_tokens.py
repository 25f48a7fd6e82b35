import pytest

from aria_cli.language.guessing import language_of, table_language
from aria_cli.language.keywords import asked_words, keywords
from aria_cli.language.tokens import terms, words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("IŞIK", "ışık"),
        ("İstanbul", "istanbul"),
        ("sœur", "soeur"),
        ("Łódź", "lodz"),
        ("Tromsø", "tromso"),
        ("Straße", "STRASSE"),
        ("собаку", "собака"),
        ("большой", "большая"),
        ("ёлки", "елка"),
        ("σκύλος", "σκύλο"),
        ("الكتاب", "كِتَاب"),
        ("लड़कों", "लड़का"),
    ],
)
def test_forms_of_one_word_have_one_term(one, other):
    assert terms(one) == terms(other)
    for text, question in (one, other), (other, one), (f"Das ist nicht {one}", other):
        assert set(asked_words(question)[0].terms) & set(keywords(text))


def test_words_keep_their_order_and_what_tells_them_apart():
    assert words("Don't use C++ on web-01, 王伟说") == [
        "don",
        "t",
        "use",
        "c++",
        "on",
        "web",
        "01",
        "王伟",
        "伟说",
    ]
    assert words("10³ m² in Paris¹², H₂O") == ["10", "3", "m2", "in", "paris", "12", "h2o"]


def test_a_note_is_found_by_another_form_of_its_word(aria):
    for note in "Вчера мы купили собаку.", "Ma sœur habite à Nantes.", "Mutfakta IŞIK yanmıyor.":
        aria.import_bytes(note.encode())
    for asked, written in ("собака", "собаку"), ("soeur", "sœur"), ("ışık", "IŞIK"):
        assert written in aria.recall(asked)[0].text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Who is 王伟?"),
        ("en", "Tell me about 北京大学计算机学院"),
        ("en", "What does 我不知道你在说什么 mean?"),
        ("en", "Who is Фёдор Достоевский?"),
        ("en", "im allergic to nuts"),
        ("en", "My neighbour is Mr Müller"),
        ("en", "4417"),
        ("en", ""),
        ("de", "Wer ist 王伟?"),
        ("de", "Termin im Mai"),
        ("de", "Zeig Notizen"),
        ("de", "Was hast du über mich gespeichert?"),
        ("zh", "王伟是谁?"),
        ("zh", "王伟"),
        ("zh", "Python怎么安装"),
        ("zh", "我用 Visual Studio Code 和 Docker"),
        ("zh", "“to be or not to be”是什么意思？"),
        ("latin", "Où est la clé de mon vélo ?"),
        ("other", "Где ключ от сарая?"),
        ("other", "妹は金沢で陶芸を習っている。"),
    ],
)
def test_a_text_is_in_the_language_of_its_sentence(language, text):
    assert language_of(text) == language
    assert table_language(text) == (language if language in ("de", "zh") else "en")
