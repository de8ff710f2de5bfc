"""What the channel says by itself, and what it understands without asking an assistant."""

import re
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Phrases:
    """The channel's own sentences. `{who}` is the assistant's organization, or else its name."""

    disclosure: str = (
        "Hello. This is an AI assistant, not a person, calling for {who}. This call is transcribed."
    )
    how_to_opt_out: str = "To get no more calls, say: do not call me again."
    opt_out_key: str = "Or press 9."
    opted_out: str = "Understood. We will not call this number again. Goodbye."
    hold: str = "One moment, please."
    # It is no question, since a yes to it would confirm whatever was asked before.
    silence: str = "Sorry, I did not hear anything. Please say that again."
    unclear: str = "Sorry, I did not catch that. Please say it again."
    cut: str = "That is as much as I can read out."
    trouble: str = "Sorry, I cannot answer just now. Please try again later. Goodbye."
    goodbye: str = "Goodbye."

    def __post_init__(self) -> None:
        for field in fields(self):
            if not getattr(self, field.name).strip():
                raise ValueError(f"the phrase `{field.name}` can be reworded, but not left out")


OPT_OUT_KEY = "9"

_CALL = r"(call|phone|ring|contact|bother|dial)"
_CALLING = r"(calling|phoning|ringing|contacting|bothering|harassing)"
_WHOM = r"(me|us|(my|our|this)( \w+)? (number|name|details))"
# It leans towards a match: one call too few is a smaller harm than one too many.
_OPT_OUT = re.compile(
    r"(?<!why )\b(dont|do not|never|not to|to not|not allowed to)"
    rf"( (?!know|mind|forget|hesitate|need|have)\w+){{0,3}} ({_CALL}|{_CALLING})\b"
    r"|\bno calls\b|\b(dont|do not) want to be on\b"
    rf"|\b(rather|prefer|please)( if| that| you)* (didnt|did not|not) {_CALL}\b"
    rf"|\b(stop|quit|cease|no more)( \w+){{0,2}} ({_CALLING}|calls)\b"
    r"|\b(dont|do not|never) (want|wish|need)( \w+){0,5} "
    rf"(to phone|(?!phone\b){_CALL}(s|e?d)?|{_CALLING})\b"
    r"|\b(dont|do not|never) (want|wish) to hear from\b"
    rf"|\b(take|get|strike|cross|remove|delete|erase|lose) {_WHOM}"
    r"( (off|out of|from)( \w+){0,4} (lists?|database|system|records)\b| off$| please$|$)"
    r"|\b(remove|delete|erase|lose) (my|our|this) (phone )?(number|details)\b"
    r"|\bno call list\b|\bunsubscribe\b|\bopt(ing)?( me| us)? out\b|\bleave (me|us) alone\b"
    r"|^(please )?stop( it| please| stop)*$"
)
_GOODBYE = re.compile(r"((ok|okay|no|thanks|thank you|thats all) )*(good ?bye|bye( bye)?)( now)?")


def opts_out(said: str) -> bool:
    return bool(_OPT_OUT.search(_plain(said)))


def is_goodbye(said: str) -> bool:
    return bool(_GOODBYE.fullmatch(_plain(said)))


def _plain(said: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['\u2019]", "", said.casefold())))
