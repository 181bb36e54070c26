"""A pair of texts cut into plain and marked pieces for a page, within a budget of characters."""

from dataclasses import dataclass

from jinlin.core import Passages, Span

_CONTEXT = 150  # characters kept on each side of a passage, when the whole text is too long


@dataclass(frozen=True)
class Budget:
    """In characters, for each text."""

    whole: int  # a text this short is shown whole
    abridged: int  # a longer one shows about this much of its passages and their surroundings


@dataclass(frozen=True)
class Piece:
    text: str = ""
    passage: int | None = None  # the index of the span that it marks
    opens: bool = True  # false for the end of a passage whose middle is left out
    left_out: int = 0  # characters that this piece stands for


@dataclass(frozen=True)
class Side:
    name: str
    copied: float
    pieces: list[Piece]
    links: dict[int, list[tuple[int, int]]]  # span -> (the number shown on both sides, the other's span)
    passages_left_out: int


def sides_of(
    names: tuple[str, str], texts: tuple[str, str], passages: Passages, budget: Budget
) -> tuple[Side, Side]:
    def side(here: int) -> Side:
        links: dict[int, list[tuple[int, int]]] = {}
        for number, link in enumerate(passages.links, 1):
            links.setdefault(link[here], []).append((number, link[1 - here]))
        spans = passages.spans[here]
        pieces, shown = _pieces(texts[here], spans, budget)
        return Side(names[here], passages.shares[here], pieces, links, len(spans) - shown)

    return side(0), side(1)


def _pieces(text: str, spans: list[Span], budget: Budget) -> tuple[list[Piece], int]:
    """The pieces, and how many passages they show."""
    is_whole = len(text) <= budget.whole
    context = len(text) if is_whole else _CONTEXT if spans else budget.abridged // 3
    pieces: list[Piece] = []
    place = shown = spent = 0
    for start, end in spans:
        if spent > budget.abridged:
            break
        more = _shortened(text[place:start], context)
        more += _shortened(text[start:end], len(text) if is_whole else budget.abridged // 3, shown)
        spent += sum(len(piece.text) for piece in more)
        pieces += more
        place, shown = end, shown + 1
    if shown < len(spans):
        return [*pieces, Piece(left_out=len(text) - place)], shown
    return pieces + _shortened(text[place:], context), shown


def _shortened(text: str, kept: int, passage: int | None = None) -> list[Piece]:
    """Keeps both ends, and leaves out the middle when that saves something."""
    if len(text) <= 3 * kept:
        return [Piece(text, passage)]
    middle = Piece(left_out=len(text) - 2 * kept)
    return [Piece(text[:kept], passage), middle, Piece(text[-kept:], passage, opens=False)]
