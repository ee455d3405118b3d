"""Finding where a reply commits to its answer, whatever shape the answer has."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypeVar

from curate.llm.answers.markup import plain, unescaped, without_drafts
from curate.llm.chat import Reply
from curate.llm.replies import storable

T = TypeVar("T")

CONCLUDING = (
    r"(?:so|therefore|thus|hence|then|overall|finally|actually|consequently|in (?:conclusion|short|summary)"
    r"|(?:based on|according to|given|from) [^,.\n]{1,80}(?=,))\b[,:]? "
)
"""How a sentence that draws the conclusion may begin."""

_TAG = re.compile(r"<(/?) ?(?:final[_ ])?answer ?>|\[(/?)answer\]", re.IGNORECASE)
_BOX = re.compile(r"\\(?:boxed|fbox) ?\{((?:[^{}]|\{[^{}]{0,200}\})*+)\}|<\|begin_of_box\|>([^<]*+)<\|end_of_box\|>")
_JSON_MEMBER = re.compile(r'"(?:final_)?answers?" ?: ?("(?:[^"\\]|\\.)*+"|\[[^\[\]]*+\]|\w+)', re.IGNORECASE)
_PLACEHOLDER = re.compile(r"and|\.\.\.|…|name|(?:tags?|format)\b.*", re.DOTALL)
_BETWEEN_MARKS = re.compile(r"[\s,;*$]*+(?:(and|or)[\s*$]*+)?")
_SECOND_THOUGHT = re.compile(
    r"(?:^|(?<=[.!?…] ))[*(]{0,2}(?:(?:but|oh|hmm|no|actually),? )?"
    r"(?:wait(?= ?[,.!…—–-])|correction(?=\*{0,2}:)|on second thought|scratch that|let me reconsider|i made a mistake)",
    re.IGNORECASE | re.MULTILINE,
)
_ACTUALLY = re.compile(r"\bActually,")
_IS = r"(?:is|are|must be|should be|would be|will be|remains)(?: (?:therefore|thus|then|still|clearly|indeed|simply))?"
_ANNOUNCEMENTS = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"\b(?:answers?|(?:correct|best|right|final) (?:option|choice))"
        r"(?: to (?:the|this|your) question)?(?:(?: to)? [\"“][^\"”\n]{1,200}[\"”])?"
        rf"(?: ?(?:\([^()\n]{{1,30}}\) ?)?[:=]| {_IS}\b:?)|^(?:final )?answers?$|答案(?:是|为)?:?",
        rf"^(?:the |final )?(?:conclusion|verdict|result|output|corrections?|corrected(?: list)?|list)(?::|$)"
        rf"|\b(?:output|result|relation|relationship) {_IS}\b:?|(?<=[.#] )(?:output|corrected):",
    )
]
_SUPPOSING = re.compile(
    r"\b(?:if|unless|whether|suppose|otherwise|might|tempting|at first|initially|example|not sure|think that)\b"
    r"[^.!?\n]*$",
    re.IGNORECASE,
)
_DISOWNING = re.compile(
    r"\b(?:wrong|incorrect|na[iï]ve|opposite|alternative|other|previous|earlier|initial|(?:second|next)[ -]best) \Z",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"\(?(?:let me know|(?:i )?hope|feel free|would you like|if you (?:need|want|have))\b", re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:St|Dr|Mr|Ms|Jr|Mt|vs)\.)(?<!\bMrs\.) (?=[^a-z])")
_BOLD = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_LOOK_BACK = 120  # characters before an announcement, for an "if" in its sentence
_LONGEST_WORD = 20


class Unclear(Exception):
    """A reader of passages raises it for a hedge. The reply is then unparsable, whatever else it says."""


@dataclass(frozen=True)
class Passage:
    """A part of a reply, without markup."""

    text: str
    place: Literal["marked", "announced", "bare", "cut"]
    """`marked` is all of a tag or a box. `announced` starts with the answer, as after "Answer:", and may go on.
    `bare` is a reply with neither, and `cut` is one that was cut off, whose last words may be mere luck."""
    bold: tuple[str, ...] = ()
    """What the reply sets in bold."""

    @property
    def lines(self) -> list[str]:
        """Those that say something: no blank one, and no offer of further help."""
        return [line for line in self.text.split("\n") if line and not _SIGN_OFF.match(line)]


def sentences(line: str) -> list[str]:
    return _SENTENCE_END.split(line)


def find_answer(reply: Reply | str, read: Callable[[Passage], T | None]) -> T | None:
    """Offer `read` the passages that may hold the answer, the most binding first, until it finds one.

    The last tag or box decides alone. Next come announcements, from the last to the first, and then the bare reply.
    What stands before a second thought ("Wait, ...") is withdrawn, unless it is marked and nothing replaces it.
    """
    text, status = (reply, "ok") if isinstance(reply, str) else (reply.text, reply.status)
    if status == "refused":
        return None
    text, whole = unescaped(without_drafts(text)), status == "ok"
    marked, end = _last_mark(text, whole)
    turn = max((found.end() for found in _SECOND_THOUGHT.finditer(text, end)), default=None)
    with suppress(Unclear):
        if marked is not None:
            revised = whole and (turn is not None or _ACTUALLY.search(text, end))
            later = _first(_announced(plain(text[turn or end :])), read) if revised else None
            return read(Passage(plain(marked), "marked")) if later is None else later
        rest = plain(text[turn:]).lstrip(": ")
        if not whole:
            return read(Passage(rest, "cut"))
        bold = tuple(_BOLD.findall(text, turn or 0))
        found = _first(_announced(rest, bold), read)
        return read(Passage(rest, "bare", bold)) if found is None else found
    return None


def _first(passages: Iterator[Passage], read: Callable[[Passage], T | None]) -> T | None:
    return next((found for found in map(read, passages) if found is not None), None)


def _last_mark(text: str, whole: bool) -> tuple[str | None, int]:
    """What the last tag holds, or else the last box, and where it ends. Marks side by side make one answer."""
    marks = list(_tags(text, whole)) or list(_boxes(text))
    if not marks:
        return None, 0
    start, end, content = marks.pop()
    parts = [content]
    while marks and (gap := _BETWEEN_MARKS.fullmatch(text, marks[-1][1], start)):
        start, _, content = marks.pop()
        parts += ["or", content] if gap[1] == "or" else [content]
    return "\n".join(reversed(parts)), end


def _tags(text: str, whole: bool) -> Iterator[tuple[int, int, str]]:
    """A reply may repeat "between <answer> and </answer>", and may forget the slash or either tag."""
    tags = list(_TAG.finditer(text))
    closed = [bool(tag[1] or tag[2]) for tag in tags]
    pairs = [(tags[at - 1], tags[at]) for at in range(1, len(tags)) if closed[at] and not closed[at - 1]]
    spans = [(opening.start(), closing.end(), text[opening.end() : closing.start()]) for opening, closing in pairs]
    spans = [span for span in spans if not _PLACEHOLDER.fullmatch(span[2].strip(" `\"'*"))]
    if not spans and whole and tags and not closed[-1]:
        opening, *others = tags[-2:] if closed[-2:] == [False, False] else tags[-1:]
        content = text[opening.end() : others[0].start() if others else None].strip().partition("\n\n")[0]
        if content and not _PLACEHOLDER.fullmatch(content.strip("`")):
            spans = [(opening.start(), len(text), content)]
    if closed == [True]:  # a server may write the opening tag for the model
        line = text[: tags[0].start()].rstrip().rpartition("\n\n")[2]
        spans = [(0, tags[0].end(), line.removeprefix("answer>"))]
    for start, end, content in spans:
        yield start, end, "\n".join(box[1] or box[2] or "" for box in _BOX.finditer(content)) or content


def _boxes(text: str) -> Iterator[tuple[int, int, str]]:
    """LaTeX's boxes, GLM's, and the member `answer` of JSON."""
    for box in _BOX.finditer(text):
        if content := box[1] or box[2]:
            yield box.start(), box.end(), content
    for member in _JSON_MEMBER.finditer(text) if text.lstrip("` \njson").startswith("{") else ():
        with suppress(ValueError):
            value = json.loads(member[1])
            yield member.start(), member.end(), storable(value) if isinstance(value, str) else member[1]


def _announced(text: str, bold: tuple[str, ...] = ()) -> Iterator[Passage]:
    """Each passage ends where the next announcement starts, which keeps the reading linear."""
    for pattern in _ANNOUNCEMENTS:
        end = len(text)
        for found in reversed(list(pattern.finditer(text))):
            start = found.start()
            if _SUPPOSING.search(text, max(0, start - _LOOK_BACK), start):
                continue
            if _DISOWNING.search(text, max(0, start - _LONGEST_WORD), start):
                continue
            if following := text[found.end() : end].strip():
                yield Passage(following, "announced", bold[-_LOOK_BACK:])
            end = start
