"""A library, the articles most like one, and the categories given to articles."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from jinlin.core.messages import explain, t
from jinlin.core.workspace.articles import Article
from jinlin.core.workspace.library.opened import Match, OpenLibrary, Skipped, Verdict, Verdicts
from jinlin.tui.cards.comparison import score_wording
from jinlin.tui.cards.parts import CAUTION, bar, class_mark, grid, marked, percent, plain, score_text

_CATEGORIES_SHOWN = 12


def library_card(library: OpenLibrary) -> RenderableType:
    name, categories = library.root.name or library.root, library.categories
    articles = t("library.articles", count=len(library))
    if not categories:
        parts: list[RenderableType] = [plain(t("library.flat", name=name, articles=articles), "bold")]
        parts.append(plain(t("library.flat_hint"), "dim"))
    else:
        table = grid(t("library.category"), t("library.size"), t("library.telling"), right=[1])
        for category in sorted(sorted(categories, key=lambda one: -categories[one])[:_CATEGORIES_SHOWN]):
            words = t("word.comma").join(library.telling_words[category])
            table.add_row(_category(library, category), plain(f"{categories[category]:,}"), plain(words))
        headline = t("library.headline", name=name, articles=articles, count=len(categories))
        parts = [plain(headline, "bold"), table, *_more(len(categories) - _CATEGORIES_SHOWN)]
    return Group(*parts, *_skipped(library.skipped))


def skipped_card(skipped: Sequence[Skipped], top: int | None = 5) -> RenderableType:
    """Each reason names its file."""
    shown = skipped[:top]
    lines = [*(plain(explain(one.note), "dim") for one in shown), *_more(len(skipped) - len(shown))]
    title = plain(t("library.skipped", count=len(skipped)), CAUTION)
    return Group(title, Padding(Group(*lines), (0, 0, 0, 2), expand=False))


def skipped_json(skipped: Sequence[Skipped], root: Path | None = None) -> list[dict[str, Any]]:
    return [
        {"path": str(root / one.path if root else one.path), "reason": explain(one.note)} for one in skipped
    ]


def similar_card(library: OpenLibrary, article: Article, matches: Sequence[Match]) -> RenderableType:
    if not matches:
        return plain(t("similar.none", name=article.name), "bold")
    classic = library.options.classic
    table = grid("", t("similar.article"), t("similar.score"), "", right=[0, 2])
    for rank, match in enumerate(matches, 1):
        wording = "" if classic else score_wording(match.similarity)
        score = plain(score_text(match.similarity), "bold")
        table.add_row(plain(rank, "dim"), _path(library, match.path, match.category), score, plain(wording))
    headline = plain(t("similar.headline", name=article.name, count=len(library)), "bold")
    return Group(headline, table, *([plain(t("similar.classic"), "dim")] if classic else []))


def verdict_card(library: OpenLibrary, verdict: Verdict, top: int = 3) -> RenderableType:
    """`top` is how many categories and known articles are shown."""
    parts: list[RenderableType] = [_headline(library, verdict)]
    if not verdict.related:
        return Group(*parts, plain(t("verdict.unrelated"), "dim"))
    if verdict.corrected:
        parts.append(plain(t("verdict.model_says"), "dim"))
    elif verdict.unsure:
        parts.append(plain(t("verdict.unsure"), CAUTION))
    votes = grid("", "", "", right=[2])
    for label, share in verdict.votes[:top]:
        colour = class_mark(_index(library, label))[1]
        votes.add_row(
            _category(library, label), plain(bar(share, 20), colour), plain(_figure(library, share))
        )
    known = grid(t("verdict.deciders"), t("similar.score"), t("verdict.vote"), right=[1, 2])
    for voter in verdict.evidence.articles[:top]:
        name = t("verdict.yours", name=voter.path, label=voter.category) if voter.corrected else voter.path
        figures = plain(score_text(voter.similarity)), plain(percent(voter.vote))
        known.add_row(_path(library, name, voter.category), *figures)
    words = [t("verdict.word", word=word, share=percent(share)) for word, share in verdict.evidence.words]
    return Group(*parts, votes, known, plain(t("verdict.words", words=words[: 2 * top])))


def verdicts_card(library: OpenLibrary, verdicts: Verdicts, top: int = 10) -> RenderableType:
    results = verdicts.results
    unsure = sum(verdict.unsure for verdict in results)
    headline = t("verdicts.headline", count=len(results)) + (
        t("verdicts.unsure", count=unsure) if unsure else ""
    )
    parts: list[RenderableType] = [plain(headline, "bold")]
    if len(results) > top:
        sizes = Counter(verdict.label for verdict in results if verdict.has_label)
        tally = (_category(library, label) + plain(f"\xa0{size:,}") for label, size in sizes.most_common(top))
        parts += [Text("  ").join(tally), plain(t("verdicts.least_sure", count=top), "dim")]
        results = tuple(sorted(results, key=lambda verdict: (not verdict.unsure, verdict.confidence))[:top])
    figure = t("similar.score" if library.options.classic else "verdicts.confidence")
    table = grid(t("similar.article"), t("library.category"), figure, "", right=[2])
    for verdict in results:
        remark = "verdicts.corrected" if verdict.corrected else "verdicts.doubt" if verdict.unsure else ""
        answer = [_category(library, verdict.label), plain(_figure(library, verdict.confidence))]
        answer = answer if verdict.has_label else [plain("—"), plain("—")]
        table.add_row(plain(verdict.name), *answer, plain(remark and t(remark), CAUTION))
    return Group(*parts, table, *_skipped(verdicts.skipped))


def _headline(library: OpenLibrary, verdict: Verdict) -> Text:
    if verdict.corrected:
        remark = t("verdict.corrected")
    elif not verdict.related:
        return plain(t("verdict.no_fit", name=verdict.name), "bold")
    elif verdict.unsure:
        remark = t("verdict.guess")
    else:
        key = "verdict.classic" if library.options.classic else "verdict.sure"
        remark = t(key, figure=_figure(library, verdict.confidence))
    return Text.assemble(
        _category(library, verdict.label), f" · {remark} · ", plain(verdict.name), style="bold"
    )


def _figure(library: OpenLibrary, confidence: float) -> str:
    return score_text(confidence) if library.options.classic else percent(confidence)


def _index(library: OpenLibrary, label: str) -> int:
    """Categories that only corrections hold share the mark after the last folder's."""
    names = list(library.categories)
    return names.index(label) if label in names else len(names)


def _category(library: OpenLibrary, label: str) -> Text:
    return marked(_index(library, label), label)


def _path(library: OpenLibrary, path: str, category: str | None) -> Text:
    glyph, colour = class_mark(_index(library, category)) if category else (" ", "")
    return Text.assemble((f"{glyph} " if library.categories else "", colour), plain(path))


def _skipped(skipped: Sequence[Skipped]) -> list[RenderableType]:
    return [skipped_card(skipped)] if skipped else []


def _more(count: int) -> list[Text]:
    return [plain(t("library.more", count=count), "dim")] if count > 0 else []
