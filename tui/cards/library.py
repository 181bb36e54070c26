"""A library, the articles most like one, and the categories given to articles."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core import Article, ArticleResults, Match, OpenLibrary, Result, Results, Skipped, Target
from jinlin.data.messages import t
from jinlin.tui.cards.comparison import score_wording
from jinlin.tui.cards.parts import CAUTION, grid, indented, label_mark, more, percent, plain, score_text
from jinlin.tui.cards.results import results_card, shares_chart

_CATEGORIES_SHOWN = 12


def library_card(library: OpenLibrary) -> RenderableType:
    name, categories = library.root.name or library.root, library.target.sizes
    articles = t("library.articles", count=len(library))
    skipped = skipped_card(library.skipped)
    if not categories:
        headline = t("library.flat", name=name, articles=articles)
        return Group(plain(headline, "bold"), plain(t("library.flat_hint"), "dim"), skipped)
    table = grid(t("library.category"), t("library.size"), t("library.telling"), right=[1])
    for category in sorted(sorted(categories, key=lambda one: -categories[one])[:_CATEGORIES_SHOWN]):
        words = plain(t("word.comma").join(library.keywords[category]))
        table.add_row(label_mark(library.target, category), plain(f"{categories[category]:,}"), words)
    headline = t("library.headline", name=name, articles=articles, count=len(categories))
    return Group(plain(headline, "bold"), table, *more(len(categories) - _CATEGORIES_SHOWN), skipped)


def skipped_card(skipped: Sequence[Skipped], top: int | None = 5) -> RenderableType:
    """Only the notes are listed, since each already names its file."""
    shown = skipped[:top]
    lines = [*(plain(str(one.note), "dim") for one in shown), *more(len(skipped) - len(shown))]
    title = plain(t("library.skipped", count=len(skipped)), CAUTION)
    return Group(title, indented(lines)) if skipped else Group()


def skipped_json(skipped: Sequence[Skipped], root: Path | None = None) -> list[dict[str, str]]:
    return [{"path": str(root / one.path if root else one.path), "reason": str(one.note)} for one in skipped]


def similar_card(library: OpenLibrary, article: Article, matches: Sequence[Match]) -> RenderableType:
    if not matches:
        return plain(t("similar.none", name=article.name), "bold")
    classic = library.options.classic
    table = grid("", t("similar.article"), t("similar.score"), "", right=[0, 2])
    for rank, match in enumerate(matches, 1):
        wording = "" if classic else score_wording(match.similarity)
        path = _path(library.target, match.path, match.category)
        table.add_row(plain(rank, "dim"), path, plain(score_text(match.similarity), "bold"), plain(wording))
    headline = plain(t("similar.headline", name=article.name, count=len(library)), "bold")
    return Group(headline, table, *([plain(t("similar.classic"), "dim")] if classic else []))


def category_card(result: Result, top: int = 3) -> RenderableType:
    """`top` is how many categories and known articles are shown."""
    parts: list[RenderableType] = [_headline(result)]
    if result.voted is None:
        return Group(*parts, plain(t("verdict.unrelated"), "dim"))
    if result.corrected:
        parts.append(plain(t("verdict.model_says"), "dim"))
    elif result.unsure:
        parts.append(plain(t("verdict.unsure"), CAUTION))
    evidence = result.evidence if top <= len(result.neighbours) else result.nearest(top)
    known = grid(t("verdict.deciders"), t("similar.score"), t("verdict.vote"), right=[1, 2])
    for near in evidence.neighbours[:top]:
        name = t("verdict.yours", name=near.name, label=near.label) if near.corrected else near.name
        figures = plain(score_text(near.similarity)), plain(percent(near.vote))
        known.add_row(_path(result.batch.target, name, near.label), *figures)
    words = [t("verdict.word", word=word, share=percent(share)) for word, share in evidence.deciding.items()]
    chart = shares_chart(result, top, _figure(result.batch))
    return Group(*parts, chart, known, plain(t("verdict.words", words=words[: 2 * top])))


def categories_card(results: ArticleResults, top: int) -> RenderableType:
    card = results_card(results, top, t("similar.article"), figure=_figure(results))
    return Group(card, skipped_card(results.queries.skipped))


def _headline(result: Result) -> Text:
    if result.label is None:
        return plain(t("verdict.no_fit", name=result.name), "bold")
    sure = "classic" if result.batch.classic else "sure"
    key = "corrected" if result.corrected else "guess" if result.unsure else sure
    remark = t(f"verdict.{key}", figure=_figure(result.batch)(result.confidence))
    label = label_mark(result.batch.target, result.label)
    return Text.assemble(label, f" · {remark} · ", plain(result.name), style="bold")


def _figure(results: Results) -> Callable[[float], str]:
    return score_text if results.classic else percent


def _path(target: Target, path: str, category: str | None) -> Text:
    glyph = label_mark(target, category)[:2] if category else "  "  # with its space
    return Text.assemble(glyph if target.classes else "", plain(path))
