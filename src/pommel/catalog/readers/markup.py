"""Tables in Markdown, HTML and wiki markup."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import merge
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from pommel.catalog.readers.delimited import Record
from pommel.catalog.readers.spans import Spans

_WIKI_LINK = re.compile(r"\[\[\[?(?:[^\[\]|\n]*\|)?([^\[\]|\n]*)\]\]\]?")
_RULE = re.compile(r"[\s|:+-]*-[\s|:+-]*")


def marked_up(text: str) -> Iterator[Record]:
    """One file may mix them, as Markdown with HTML tables does."""
    html = _Html()
    if re.search(r"<table", text, re.I):
        html.feed(text)
        html.close()
    lines = (record for record in _lines(text) if record.line not in html.table_lines)
    is_page = bool(html.records) and text.lstrip().startswith("<")
    return iter(html.records) if is_page else merge(html.records, lines, key=lambda record: record.line)


def _lines(text: str) -> Iterator[Record]:
    wiki_row: Record | None = None
    in_wiki, spans = False, Spans()
    for number, raw in enumerate(_WIKI_LINK.sub(r"\1", text).split("\n"), 1):
        line = raw.strip()
        if line.startswith("{|") or (in_wiki and line.startswith(("|-", "|}"))):
            if wiki_row:
                spans.fill(wiki_row.cells)
                yield wiki_row
            spans = Spans() if line.startswith("{|") else spans
            in_wiki, wiki_row = not line.startswith("|}"), None
        elif in_wiki and line.startswith("|+"):
            yield Record(number, [line[2:]])
        elif in_wiki and line.startswith(("|", "!")):
            wiki_row = wiki_row or Record(number, [])
            for cell in re.split(r"\|\||!!", line[1:]):
                attributes, _, words = cell.rpartition("|")
                given = dict(re.findall(r"(col|row)span *= *[\"']?([0-9]{1,4})", attributes))
                spans.place(
                    wiki_row.cells,
                    _inline(words.replace("'''", "")),
                    int(given.get("col", 1)),
                    int(given.get("row", 1)),
                )
        elif line.startswith("||") and line.endswith("||"):
            yield Record(number, [_inline(re.sub(r"^[~=<>] |^~", "", cell)) for cell in line[2:-2].split("||")])
        elif heading := re.match(r"(#{1,6}|\+{1,6}|={1,6}) ", line):
            yield Record(number, [_inline(line.strip("#+= "))], len(heading[1]))
        elif "|" not in line:
            yield Record(number, [line])
        elif not _RULE.fullmatch(line):
            inner = line.removeprefix("|")
            cells = re.split(r"(?<!\\)\|", inner if inner.endswith("\\|") else inner.removesuffix("|"))
            yield Record(number, list(map(_inline, cells)))
    if wiki_row:
        yield wiki_row


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark")


@lru_cache(maxsize=4096)
def _inline(cell: str) -> str:
    """A cell's words without its emphasis, links and footnote marks."""
    if len(cell) > 5_000 or not re.search(r"[*_`\[<&\\^]", cell):
        return cell
    cell = re.sub(
        r"<sup>[^<]*</sup>|<ref[^<>]*>[^<]*</ref>|\^\^[^^]*\^\^|\[\^[^\[\]]*\]", "", re.sub(r"<br ?/?>", ", ", cell)
    )
    tokens = _markdown().parseInline(cell)[0].children or []
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline", "text_special"))


class _Html(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.records: list[Record] = []
        self.table_lines: set[int] = set()
        self._table_start = 0
        self._row: Record | None = None
        self._words: list[str] | None = None
        self._span = (1, 1)
        self._spans = Spans()
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line = self.getpos()[0]
        if tag in ("td", "th"):
            self._end_cell()
            spans = {name: int(value) for name, value in attrs if value and re.fullmatch("[0-9]{1,4}", value)}
            self._span = spans.get("colspan", 1), spans.get("rowspan", 1)
            self._row, self._words = self._row or Record(line, []), []
        elif tag in ("tr", "table"):
            self._end_row()
            if tag == "table":
                self._table_start, self._spans = line, Spans()
        elif tag == "caption" or (re.fullmatch("h[1-6]", tag) and self._row is None):
            self._end_row()
            self._row, self._words, self._span = (
                Record(line, [], 0 if tag == "caption" else int(tag[1])),
                [],
                (1, 1),
            )
        elif tag in ("sup", "script", "style"):
            self._hidden += 1
        elif tag in ("br", "li", "p") and self._words:
            self._words.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._end_cell()
        elif tag in ("tr", "table", "caption") or (self._row and tag == f"h{self._row.level}"):
            self._end_row()
            if tag == "table":
                self.table_lines.update(range(self._table_start, self.getpos()[0] + 1))
                self._table_start = self.getpos()[0]
        elif tag in ("sup", "script", "style"):
            self._hidden = max(self._hidden - 1, 0)

    def handle_data(self, data: str) -> None:
        if self._words is not None and not self._hidden:
            self._words.append(data.replace("\n", " "))

    def close(self) -> None:
        super().close()
        self._end_row()

    def _end_cell(self) -> None:
        if self._row is not None and self._words is not None:
            self._spans.place(self._row.cells, "".join(self._words).strip(), *self._span)
        self._words, self._hidden = None, 0

    def _end_row(self) -> None:
        self._end_cell()
        if self._row is not None:
            self._spans.fill(self._row.cells)
            self.records.append(self._row)
        self._row = None
