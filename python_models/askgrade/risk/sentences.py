"""Words the encoder's reason by the sentences that drive it."""

from typing import Any

from askgrade.text.markup import PLACEHOLDER

_MOST_SENTENCES = 2
_LEAST_SHARE = 0.5
_MOST_CHARACTERS = 100


def encoder_reason(sentences: list[dict[str, Any]], effect: float) -> tuple[str, list[str]]:
    """The reason, and the stretches of the question's own text that it quotes."""
    reason = f"it reads like questions that fared {'badly' if effect > 0 else 'well'}"
    pushes = sorted(((each["push"] * effect, each["sentence"]) for each in sentences), reverse=True)
    strong = [
        s
        for push, s in pushes[:_MOST_SENTENCES]
        if push > 0 and push >= _LEAST_SHARE * pushes[0][0]
    ]
    # To quote a question whole would say nothing.
    if not strong or len(strong) == len(sentences):
        return reason, []
    quotes = [_shortened(sentence) for sentence in strong]
    phrases = [piece.strip() for quote in quotes for piece in quote.split(PLACEHOLDER)]
    quoted = " and ".join(f'"{quote}"' for quote in quotes).replace(PLACEHOLDER, "…")
    return f"{reason}, above all in {quoted}", [
        phrase for phrase in phrases if " " in phrase or phrase in quotes
    ]


def _shortened(sentence: str) -> str:
    if len(sentence) <= _MOST_CHARACTERS:
        return sentence
    start = sentence[:_MOST_CHARACTERS]
    return (start.rpartition(" ")[0] or start) + PLACEHOLDER
