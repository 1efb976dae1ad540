"""Every constant that turns a question's text into the values of its terms.

Weights mean something only under the recipe that they were fitted with, so it is stored beside
them. `RECIPE` is for fitting. Scoring uses the stored one.
"""

from dataclasses import asdict, dataclass
from functools import cached_property

import pyarrow as pa

SCHEMA = pa.schema(
    {
        "position": pa.int64(),
        "field": pa.string(),
        "topic": pa.string(),
        "sources": pa.list_(pa.string()),
        "max_characters": pa.int64(),
        "is_lowered": pa.bool_(),
        "start_mark": pa.string(),
        "end_mark": pa.string(),
        "pattern": pa.string(),
        "stem_letters": pa.int64(),
        "max_ngram": pa.int64(),
        "idf_power": pa.float64(),
        "norm_power": pa.float64(),
        "emphasis": pa.float64(),
        "stop_words": pa.list_(pa.string()),
    }
)

# scikit-learn's list lacks these auxiliaries and fillers, and the halves of contractions.
_MORE_STOP_WORDS = """
    able aren certain couldn did didn different does doesn doing don following getting gets got
    hadn hasn haven having inside isn just let like ll particular possible really shall shouldn use
    used uses using ve wasn way ways weren won wouldn
"""


@dataclass(frozen=True)
class Field:
    """One way of reading a question's text. The attributes are in the order that they apply."""

    # The terms' effects are summed, and given as a reason, under this name.
    topic: str
    # These columns are each cut to `max_characters`, and then joined with spaces.
    sources: list[str]
    max_characters: int = 4000
    is_lowered: bool = False
    # Marks around the text let a pair of tokens show how it opens or closes.
    start_mark: str = ""
    end_mark: str = ""
    # A token is a match of the pattern, cut to `stem_letters` if that is set.
    pattern: str = r"\w+|[^\w\s]"
    stem_letters: int | None = None
    max_ngram: int = 1
    # Plain tf-idf has 1 for both. Lower powers boost rare terms less, and shrink long texts less.
    idf_power: float = 0.6
    norm_power: float = 0.6
    # In fitting, the prior standard deviation of the terms' weights is proportional to this.
    emphasis: float = 1.0


@dataclass(frozen=True)
class TextRecipe:
    """The fields by name, in the order of their columns in the term matrix."""

    fields: dict[str, Field]
    stored_stop_words: list[str] | None = None

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """The words that the model may weigh, but that a reason never gives as evidence."""
        if self.stored_stop_words is not None:
            return frozenset(self.stored_stop_words)
        # Scoring reads the stored list, because this import takes as long as scoring a draft.
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return ENGLISH_STOP_WORDS | frozenset(_MORE_STOP_WORDS.split())

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(field.topic for field in self.fields.values()))

    @property
    def sources(self) -> list[str]:
        return sorted({source for field in self.fields.values() for source in field.sources})

    def to_table(self) -> pa.Table:
        rows = [
            {"position": position, "field": name, "stop_words": sorted(self.stop_words)}
            | asdict(field)
            for position, (name, field) in enumerate(self.fields.items())
        ]
        return pa.Table.from_pylist(rows, SCHEMA)

    @classmethod
    def from_table(cls, table: pa.Table) -> TextRecipe:
        # Selecting by name makes a missing column an error, where a default would hide it.
        ordered = table.sort_by("position")
        rows = ordered.select(SCHEMA.names).drop_columns(["position", "stop_words"]).to_pylist()
        fields = {row.pop("field"): Field(**row) for row in rows}
        return cls(fields, ordered["stop_words"][0].as_py())


# Case and punctuation are kept, since they show how carefully a question was written. Stems pool
# the forms of a word that this keeps apart. The numbers were chosen on time splits inside `train`.
RECIPE = TextRecipe(
    {
        "title": Field(
            "wording", ["title"], start_mark="«", end_mark="»", max_ngram=2, emphasis=0.9
        ),
        "prose": Field(
            "wording", ["prose"], start_mark="«", end_mark="»", max_ngram=2, emphasis=1.3
        ),
        "stem": Field(
            "wording", ["title", "prose", "tags"], is_lowered=True, pattern=r"\w+", stem_letters=5
        ),
        "code": Field("code_words", ["code"], emphasis=0.7),
        "tags": Field("tag_names", ["tags"], pattern=r"\S+", emphasis=0.6),
    }
)
