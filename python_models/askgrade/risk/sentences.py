"""Words the encoder's reason by the sentence that drives it."""

from math import copysign

from askgrade.text.markup import PLACEHOLDER

# In log odds. A weaker push is hardly more than the noise of bfloat16.
_LEAST_PUSH = 0.05
# Hiding any sentence gives the rest a little more weight, so a large effect needs a larger push.
_LEAST_SHARE = 0.05
_MOST_CHARACTERS = 120


def encoder_reason(effect: float, sentence: str | None, push: float) -> tuple[str, list[str]]:
    """The reason, and the stretches of the question's own text that it quotes."""
    reason = f"it reads like questions that fared {'badly' if effect > 0 else 'well'}"
    if not sentence or push * copysign(1, effect) < max(_LEAST_PUSH, _LEAST_SHARE * abs(effect)):
        return f"as a whole, {reason}", []
    quote = _shortened(sentence)
    # Inline code cuts a sentence into pieces, and a piece of one word would be marked everywhere.
    pieces = [piece.strip() for piece in quote.split(PLACEHOLDER)]
    phrases = [piece for piece in pieces if " " in piece or piece == quote]
    return f'{reason}, as in "{quote}"'.replace(PLACEHOLDER, "…"), phrases


def _shortened(sentence: str) -> str:
    """The placeholder stands for what is cut off, as it does for inline code."""
    if len(sentence) <= _MOST_CHARACTERS:
        return sentence
    start = sentence[:_MOST_CHARACTERS]
    return (start.rpartition(" ")[0] or start) + PLACEHOLDER
