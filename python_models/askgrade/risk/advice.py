"""Advice on a question's substance. It follows the kind of problem, and what the text says."""

import re
from dataclasses import dataclass
from functools import cached_property

_FAULT = re.compile(
    r"\b(?:errors?|exceptions?|crash\w*|fail(?:s|ed|ing)|bug|segfault|segmentation fault"
    r"|my (?:code|script|query|function)|(?:n['\u2019]?t|not) (?:work|compil|runn?)\w*)\b"
    r"|n['\u2019]?t work",
    re.IGNORECASE,
)
# "The best way" and "which should I use" mostly ask about a technique, which facts can settle.
_OPINION = re.compile(
    r"(?:^|\b(?:wh(?:at|ich)|is there)\b[^.?!\n]{0,40}\b)(?:best|better|good|favou?rite)\b"
    r"(?! (?:ways?|approach|practices?|solutions?|methods?|option|to|idea|day|morning)\b)"
    r"|\b(?:which|what)\b[^.?!\n]{0,30}\b(?:should (?:i|we)|to) (?:learn|choose|pick|buy|read)\b"
    r"|\byour (?:opinions?|favou?rites?|experiences?)\b|\bpros and cons\b"
    r"|\b(?:you|anyone|someone|please) recommend (?:me )?(?:an?|any|some)\b"
    r"|\b(?:know(?: of)?|suggest|looking for) (?:an?|any|some) good (?!ways?\b)",
    re.IGNORECASE,
)
# Every match of that pattern holds one of these, and they are far quicker to look for.
_OPINION_CUES = (
    "best", "better", "good", "favo", "learn", "choose", "pick", "buy", " read", "your", "pros",
    "recommend",
)  # fmt: skip
# Writers who already show their code in the prose need not be asked for it.
_CODE_LIKE = re.compile(r"[{};]\s*$|\w\(.*\)|</?\w+>", re.MULTILINE)
_MOST_CHARACTERS = 4000

_FOR_OPINIONS = (
    "Ask something that facts can settle: say what you need it for, and what would make one "
    "answer better than another."
)
_FOR_VAGUENESS = "Ask about one specific problem, and say exactly what an answer should tell you."
_FOR_SUBJECT = "Check in the site's help centre that this subject is on topic here."
_BY_PROBLEM = {
    "not constructive": _FOR_OPINIONS,
    "opinion-based": _FOR_OPINIONS,
    "off-topic": _FOR_SUBJECT,
    "migrated": _FOR_SUBJECT,
    "not a real question": _FOR_VAGUENESS,
    "unclear": _FOR_VAGUENESS,
    "too broad": "Narrow it down to the one step where you are stuck.",
    "too localized": "Reduce it to the general problem, which others could have too.",
    "general reference": "Say what the standard references left unanswered.",
}


@dataclass(frozen=True)
class Situation:
    """A question's text, and its problem if one is likely."""

    title: str
    prose: str
    problem: str | None

    @cached_property
    def overall_advice(self) -> str | None:
        by_problem = _BY_PROBLEM.get(self.problem or "")
        # What the text plainly asks for outweighs a forecast, but no rewording mends its subject.
        return (
            _FOR_OPINIONS if by_problem != _FOR_SUBJECT and self._asks_for_opinions else by_problem
        )

    @property
    def is_answerable(self) -> bool:
        """More detail or more code mends neither a poll nor a question on the wrong subject."""
        return self.overall_advice not in (_FOR_OPINIONS, _FOR_SUBJECT)

    def meets(self, premise: str) -> bool:
        """Whether the text is `answerable`, or also tells of a `fault` and shows no code."""
        return self.is_answerable and (
            premise == "answerable" or (self._tells_of_a_fault and not self._shows_code)
        )

    @cached_property
    def _text(self) -> str:
        return f"{self.title}\n{self.prose[:_MOST_CHARACTERS]}"

    @cached_property
    def _tells_of_a_fault(self) -> bool:
        return bool(_FAULT.search(self._text))

    @property
    def _shows_code(self) -> bool:
        return len(_CODE_LIKE.findall(self._text)) > 1

    @property
    def _asks_for_opinions(self) -> bool:
        has_cue = any(map(self._text.lower().__contains__, _OPINION_CUES))
        return has_cue and bool(_OPINION.search(self._text)) and not self._tells_of_a_fault
