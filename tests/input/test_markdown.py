import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tablee.features.search.finder import search
from tablee.table.views import markdown

PLAIN = MarkdownIt("js-default", {"breaks": True}).disable("reference")


def html(text):
    return markdown.html_of(markdown.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "[un](a) et ![deux](b), [trois] et [quatre][] !",
        "[![image](a)](b) [un [deux] trois](c)",
        r"[un \] deux](a) \[trois](b) [`]`](c)",
        "[non fermé [un](a) ![non plus",
        "> un\n> > deux\nsuite\n\n- trois\n  > quatre",
        "|a|b|\n|-|-|\n|[c](d)|",
    ],
)
def test_ordinary_text_is_drawn_as_the_library_alone_draws_it(text):
    assert html(text) == PLAIN.render(text)


@given(st.lists(st.sampled_from(["[", "]", "](a)", "![", "!", "mot", " ", "*", "\n", "\\"]), max_size=9).map("".join))
def test_brackets_are_read_as_the_library_alone_reads_them(text):
    assert html(text) == PLAIN.render(text)


def test_past_its_limits_markup_stays_text_and_no_word_is_lost():
    assert html(">" * 8 + "mot").count("<blockquote>") == 5
    assert "&gt;&gt;&gt;mot" in html(">" * 8 + "mot")
    assert html("[" * 50_000) == f"<p>{'[' * 50_000}</p>\n"
    assert html("![" * 6 + "mot" + "](a)" * 6).startswith("<p>![![![<img")
    wide = html("|a" * 200 + "\n" + "|-" * 200 + "\n" + "mot\n" * 200)
    assert ("<table" in wide, wide.count("mot")) == (False, 200)


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("|Objet|Vendeur|\n|-|-|\n|Lanterne|Barnabé|", "barnabe"),
        ("Voir[Barnabé](https://example.org)demain", "barnabe demain"),
        ("**B**arnabé", "barnabe"),
        ("le_vieux_Barnabé", "barnabe"),
        ("Lanterne>Barnabé#3", "barnabe"),
    ],
)
def test_search_finds_a_word_whatever_markup_touches_it(party, text, typed):
    table = party("ttgc")
    table.gm.act("handout", name="Marché", text=text)
    with table.gm.session.recall(documents=True) as recall:
        assert [hit.title for hit in search(recall, typed, "fr")] == ["Marché"]
