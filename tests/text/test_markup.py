import html

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.text.markup import plain_text, split_html


def split(body):
    prose, code = split_html(pa.array([body], pa.string()))
    return prose[0].as_py(), code[0].as_py()


@pytest.mark.parametrize(
    ("body", "prose", "code"),
    [
        ("<p>Use <code>a &lt; b</code> here.</p>", "Use \ufffc here.", "a < b"),
        ("<pre><code>x\n</code></pre><p>Why?</p><pre>y</pre>", "Why?", "x\n\ny"),
        ("<p>One</p><p>Two<br>Three</p>", "One\n\nTwo\nThree", ""),
        ("<p>1 < 2 &amp;lt; 3 &mdash; <!-- hidden -->ok</p>", "1 < 2 &lt; 3 — ok", ""),
        ("<p>Cut <code>short", "Cut \ufffc", "short"),
        ("<li>Run<pre>x</pre>and see <img src='a'>.</li>", "Run\nand see \ufffc.", "x"),
        (None, "", ""),
    ],
)
def test_a_body_splits_into_prose_and_code(body, prose, code):
    assert split(body) == (prose, code)


def test_markdown_is_rendered_and_html_is_kept():
    questions = pa.record_batch({"body": ["*a* `b`", "*a*"], "is_markdown": [True, False]})
    assert plain_text(questions)["body_html"].to_pylist() == [
        "<p><em>a</em> <code>b</code></p>\n",
        "*a*",
    ]


@given(st.text(), st.text())
def test_escaped_text_comes_back_whole(prose, code):
    prose, code = (f"x{text}x".replace("\x01", "") for text in (prose, code))
    body = f"<p>{html.escape(prose)}</p><pre><code>{html.escape(code)}</code></pre>"
    assert split(body) == (prose, code)
