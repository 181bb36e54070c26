"""Two articles compared: the score, what it means, the words that make it up, and what is copied."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import Comparison
from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, CAUTION, bar, grid, percent, plain, score_text

# The least score for each wording. docs/article-method.md gives the evidence.
_WORDINGS = {"same": 1.0, "nearly": 0.8, "story": 0.45, "close": 0.25, "topic": 0.1, "loose": 0.04}


def score_wording(similarity: float, classic: bool = False) -> str:
    if similarity == 0:
        return t("score.nothing")
    if classic:
        return t("score.classic")
    reached = (name for name, least in _WORDINGS.items() if similarity >= least)
    return t("score." + next(reached, "unrelated"))


def comparison_card(comparison: Comparison, top: int = 6) -> RenderableType:
    meaning = score_wording(comparison.similarity, comparison.classic)
    wording = t("score.incomparable") if comparison.different_languages else meaning
    parts: list[RenderableType] = [
        plain(t("comparison.headline", score=score_text(comparison.similarity), wording=wording), "bold"),
        plain(t("comparison.names", a=comparison.a.name, b=comparison.b.name), "dim"),
    ]
    if comparison.shared:
        parts.append(_shared_words(comparison, top))
    if (more := len(comparison.shared) - top) > 0:
        rest = sum(word.share for word in comparison.shared[top:])
        parts.append(plain(t("comparison.more", count=more, share=percent(rest)), "dim"))
    return Group(*parts, _copied(comparison))


def _shared_words(comparison: Comparison, top: int) -> Table:
    table = grid(*(t(f"comparison.{name}") for name in ("word", "share", "in_a", "in_b")), right=[2, 3])
    largest = comparison.shared[0].share
    for word in comparison.shared[:top]:
        share = plain(f"{percent(word.share):>4} ") + plain(bar(word.share / largest, 14), ACCENT)
        table.add_row(plain("/".join(dict.fromkeys(word.forms))), share, *map(plain, word.counts))
    return table


def _copied(comparison: Comparison) -> Text:
    passages, template = comparison.passages, comparison.template
    aside = t("comparison.template", name=template.name) if template else ""
    if not passages.links:
        return plain(t("comparison.not_copied") + aside)
    a, b = map(percent, comparison.copied)
    return plain(t("comparison.copied", count=max(map(len, passages.spans)), a=a, b=b) + aside, CAUTION)
