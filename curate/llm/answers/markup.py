"""A reply without what is no part of its answer: drafts, Markdown, LaTeX and escapes."""

import html
import re

_THOUGHT = r"(?:seed:)?think(?:ing)?|thoughts?|reasoning|scratchpad"
_DRAFT = re.compile(
    rf"(?P<closes></(?:{_THOUGHT})>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>)"
    rf"|<(?:{_THOUGHT})>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|nbsp|#39);")
_WIDE = str.maketrans({"：": ":", "｜": "|", "，": ",", "；": ";", "。": ".", "（": "(", "）": ")", "\u00a0": " "})
_ESCAPED = re.compile(r"\\([<>|_&#%*]| )")
_BREAK = re.compile(r"\r\n?|<br ?/?>|\\\\(?=\s)")
_TEXT_COMMAND = re.compile(r"\\(?:text(?:bf|it|tt|rm)?|math(?:rm|bf|it|sf|tt)|operatorname)\{([^{}]{0,2000})\}")
_SPACING = re.compile(r"\\[,;:!]|\\q?quad\b")
_DECORATION = re.compile(
    r"```[a-z]{0,12}$|`|\*\*|__|\$\$|\$(?![0-9])|\\[\[\]()]|\\(?:begin|end)\{[a-z*]{1,12}\}(?:\{[lcr]{1,9}\})?"
    r"|</?(?:b|i|strong|em|code|p|s|response)>|<\|[a-z_]{1,30}\|>|<end_of_turn>"
    r"|[\u2705\u2714\u274c\u27a1\u2b50\ufe0f\U0001f300-\U0001faff]",
    re.MULTILINE,
)
_HEADING = re.compile(r"^(?:#{1,6}|>) ", re.MULTILINE)
_ITALIC = re.compile(r"(?<![\w*])([*_])(?=\S)([^*_\n]{1,200})(?<=\S)\1(?![\w*])")
_BLANKS = re.compile(r"[ \t]{2,}|\t")
_RULED = re.compile(r"[-=_*]{3,}")


def without_drafts(text: str) -> str:
    """A draft that never ends takes all the rest. A chat template may open one itself, so that only its end shows."""
    kept: list[str] = []
    start, drafting = 0, False
    for tag in _DRAFT.finditer(text):
        if tag["closes"] and not drafting:
            kept = []
        elif not drafting:
            kept.append(text[start : tag.start()])
        start, drafting = tag.end(), not tag["closes"]
    return "\n".join(kept if drafting else [*kept, text[start:]])


def unescaped(text: str) -> str:
    """Tags and separators in one spelling, and LaTeX's text commands opened, so that a box holds no braces."""
    if not text.isascii():
        text = text.translate(_WIDE)
    text = _BREAK.sub("\n", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    if "\\" in text:
        text = _TEXT_COMMAND.sub(r"\1", _TEXT_COMMAND.sub(r"\1", text))
        text = _SPACING.sub(" ", _ESCAPED.sub(r"\1", text.replace("\\mid", "|")))
    return text


def plain(text: str) -> str:
    """Without emphasis, fences, headings' marks and spare spaces. Lines and paragraphs stay."""
    text = _BLANKS.sub(" ", _ITALIC.sub(r"\2", _DECORATION.sub("", text)))
    lines = (line.strip() for line in text.split("\n"))
    return _HEADING.sub("", "\n".join("" if _RULED.fullmatch(line) else line for line in lines)).strip()
