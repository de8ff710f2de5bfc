import pytest

from ovon.channels.voice.phrases import opts_out


@pytest.mark.parametrize(
    "words",
    [
        "Do not call me again.",
        "please don’t ever phone here",
        "I told you not to call",
        "Never contact us",
        "stop calling",
        "No more calls, please",
        "I don't want you to call me",
        "I do not wish to be contacted",
        "I don't want any more of these calls",
        "Put me on your do-not-call list",
        "take my number off your list",
        "Remove me from the list",
        "I'd like to opt out",
        "Leave me alone",
        "Stop.",
        "I'd rather you didn't call",
    ],
)
def test_words_that_opt_out(words):
    assert opts_out(words)


@pytest.mark.parametrize(
    "words",
    [
        "Call me tomorrow",
        "I don't know, call again",
        "I can stop by",
        "No.",
        "",
        "Why don't you call me on Monday?",
        "I could not call earlier",
    ],
)
def test_words_that_do_not(words):
    assert not opts_out(words)
