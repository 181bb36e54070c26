from .articles.comparison import Comparison as Comparison
from .articles.passages.common import MAX_DOCUMENT_FREQUENCY as MAX_DOCUMENT_FREQUENCY
from .articles.passages.pair import Passages as Passages, Span as Span
from .errors import ChoiceNeeded as ChoiceNeeded, InputError as InputError, Note as Note, note as note
from .evaluation import Evaluation as Evaluation
from .options import TABLE_READING as TABLE_READING, Options as Options
from .progress import Cancelled as Cancelled, Progress as Progress, silent as silent
from .results import (
    Case as Case,
    Doubt as Doubt,
    Neighbour as Neighbour,
    Result as Result,
    Results as Results,
    Value as Value,
)
from .sources.address import identity as identity, is_address as is_address
from .sources.article import Article as Article
from .sources.atomic import replacing as replacing
from .sources.corpus import Skipped as Skipped
from .sources.fetch import Fetched as Fetched, addresses_in as addresses_in, fetch_articles as fetch_articles
from .sources.folder import unwrapped as unwrapped
from .sources.text import check_encoding as check_encoding, read_bytes as read_bytes
from .store.corrections import (
    Correction as Correction,
    corrections_for as corrections_for,
    forget_corrections as forget_corrections,
    move_corrections as move_corrections,
    store_path as store_path,
    undo_correction as undo_correction,
)
from .store.preferences import (
    preference as preference,
    recent_sources as recent_sources,
    remember_source as remember_source,
    save_preference as save_preference,
)
from .store.source import Source as Source, SourceKind as SourceKind
from .tables.column import Column as Column, Kind as Kind, name_title as name_title
from .tables.model.fitting import Model as Model
from .tables.table import Table as Table
from .tables.whatif.advice import Advice as Advice, Reason as Reason, Suggestion as Suggestion
from .tables.whatif.grid import grid_of as grid_of, nudged as nudged, stops_of as stops_of
from .tables.whatif.views import (
    Plane as Plane,
    Scale as Scale,
    Track as Track,
    plane_of as plane_of,
    sampled_rows as sampled_rows,
    track_of as track_of,
)
from .target import Target as Target
from .values.digits import CURRENCY as CURRENCY
from .values.notation import Notation as Notation
from .values.numerals import NUMERAL as NUMERAL, tidy as tidy
from .values.units import PER_YEAR as PER_YEAR, PERCENT as PERCENT, PERIOD as PERIOD, SCALE as SCALE
from .workspace.comparison import compare as compare, usable_article as usable_article
from .workspace.copies import Copies as Copies, Pair as Pair, find_copies as find_copies
from .workspace.library.opened import Match as Match, OpenLibrary as OpenLibrary, open_library as open_library
from .workspace.library.results import ArticleResults as ArticleResults
from .workspace.table.opened import OpenTable as OpenTable, open_table as open_table
from .workspace.table.results import TableResults as TableResults
