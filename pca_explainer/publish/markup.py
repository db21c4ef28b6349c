"""A user's words, made safe to stand in Markdown, HTML or XML."""

import re

# What Markdown, its maths and link extensions, or a site's template language would act on.
_ACTIVE = re.compile(r"""[&<>"\\`*_{}\[\]$#~^|@]""")
_NEEDS_REFERENCE = re.compile(r"&(?=#?\w+;)|<(?=[\w/!?])|\{(?=[%#])")
_NEEDS_BACKSLASH = re.compile(
    r"""
      [\\`*\[] | \{(?![%\#])
    | (?<![^\W_])_ | _(?![^\W_])   # inside a word, an underscore is plain
    | [$~^] | (?<!\w)@             # maths, sub- and superscripts, citations
    | ^[-+>:\#] | \#$              # what opens a block, or closes a heading
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^\d+(?=[.)]( |$))")


def literal(text: str) -> str:
    """One line, in which character references stand for anything that could be markup."""
    return _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def markdown(text: str) -> str:
    """One line of a file that people also read as it is, so escaped only where it must be."""
    text = _NEEDS_BACKSLASH.sub(r"\\\g<0>", " ".join(text.split()))
    references = {"&": "&amp;", "<": "&lt;", "{": "&#123;"}
    text = _NEEDS_REFERENCE.sub(lambda found: references[found[0]], text)
    return _LIST_NUMBER.sub(r"\g<0>\\", text)


def xml_safe(text: str) -> str:
    """XML cannot hold control characters."""
    return re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text)
