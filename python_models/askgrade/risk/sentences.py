"""Words the encoder's reason by the sentences that drive it."""

from math import copysign
from typing import Any

from askgrade.risk.readings import CODE, TAGS
from askgrade.text.markup import PLACEHOLDER

_MOST_SENTENCES = 2
# In log odds, and as a share of the strongest sentence's push. Weaker ones are noise.
_LEAST_PUSH = 0.1
_LEAST_SHARE = 0.6
_MOST_CHARACTERS = 100


def encoder_reason(sentences: list[dict[str, Any]], effect: float) -> tuple[str, list[str]]:
    """The reason, and the stretches of the question's own text that it quotes."""
    reason = f"it reads like questions that fared {'badly' if effect > 0 else 'well'}"
    pushes = {each["sentence"]: each["push"] * copysign(1, effect) for each in sentences}
    least = max(_LEAST_PUSH, _LEAST_SHARE * max(pushes.values(), default=0))
    strongest = sorted(pushes, key=lambda sentence: -pushes[sentence])[:_MOST_SENTENCES]
    strong = [sentence for sentence in strongest if pushes[sentence] >= least]
    if not strong:
        return reason, []
    quotes = [_shortened(sentence) for sentence in strong if sentence not in (TAGS, CODE)]
    named = [sentence.strip() for sentence in strong if sentence in (TAGS, CODE)]
    quoted = " and ".join([*named, *(f'"{quote}"' for quote in quotes)]).replace(PLACEHOLDER, "…")
    # Inline code cuts a sentence into pieces, and a piece of one word would be marked everywhere.
    pieces = [piece.strip() for quote in quotes for piece in quote.split(PLACEHOLDER)]
    return f"{reason}, above all in {quoted}", [p for p in pieces if " " in p or p in quotes]


def _shortened(sentence: str) -> str:
    """The placeholder stands for what is cut off, as it does for inline code."""
    if len(sentence) <= _MOST_CHARACTERS:
        return sentence
    start = sentence[:_MOST_CHARACTERS]
    return (start.rpartition(" ")[0] or start) + PLACEHOLDER
