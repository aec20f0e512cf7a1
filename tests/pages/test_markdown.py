import pytest

from pages.markdown import DEEPEST_NESTING, render


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*She* waits.\nAlone.", "<p><em>She</em> waits.<br>\nAlone.</p>"),
        ("# Elysium", "<h2>Elysium</h2>"),
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("[x](javascript:alert(1))", "<p>[x](javascript:alert(1))</p>"),
        ("![x](https://a.example/)", '<p>!<a href="https://a.example/" rel="nofollow noopener noreferrer">x</a></p>'),
    ],
)
def test_markdown_is_formatted_and_nothing_in_it_runs_or_loads(text, html):
    assert render(text).strip() == html


def test_an_aligned_table_has_no_inline_style():
    assert "<th>a</th>" in render("|a|\n|-:|\n|1|")


def test_nesting_is_bounded():
    assert render(">" * 10_000 + " deep").count("<blockquote>") == DEEPEST_NESTING
