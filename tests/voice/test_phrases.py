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
        "Don't you dare call me again",
        "Don't keep calling me",
        "Do not text or call me",
        "No calls please",
        "You are not allowed to call me",
        "I don't want to be on your list",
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
        "Can you get my order from the depot?",
        "Remove me from the 4pm meeting",
        "I don't need a new phone",
        "Don't forget to call me",
        "No.",
        "",
        "Why don't you call me on Monday?",
        "I could not call earlier",
    ],
)
def test_words_that_do_not(words):
    assert not opts_out(words)
