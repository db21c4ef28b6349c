"""A user's words, made safe to stand in Markdown or HTML."""

import re

# What Markdown, its maths and link extensions, or a site's template language would act on.
_ACTIVE = re.compile(r"""[&<>"\\`*_{}\[\]$#~^|@]""")


def literal(text: str) -> str:
    """One line, in which character references stand for anything that could be markup."""
    return _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", " ".join(text.split()))
