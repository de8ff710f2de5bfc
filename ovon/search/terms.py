"""The terms that a text is found by."""

from functools import lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from ovon.assistant.spotting import words

COMMON = frozenset(
    """a about an and any are as at be but by can could do does for from get has have help how i if
    in is it like make me much my need no not of ok on one or please s so some thanks that the then
    this three to today tomorrow two want was we what when where which who will with would yes you
    your""".split()  # noqa: SIM905
)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(EnglishStemmer().stemWord(word))


def terms(text: str) -> list[str]:
    return [_stem(word) for word in words(text) if word not in COMMON]
