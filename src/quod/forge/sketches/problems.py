"""One id for a problem, however its name was spelt."""

import os
import re
import unicodedata
from pathlib import Path

from quod.errors import InputError
from quod.forge.sketches.sketch import read_sketch

# Lists of numbered problems: the id's prefix, and how the list is written before a number.
_LISTS = {
    "erdos": r"erd(?:o|oe)s",
    "green": r"greens?",
    "hilbert": r"hilberts?",
    "mathoverflow": r"mathoverflow",
    "oeis": r"oeis(?: a)?|a(?=\d{5,6}\b)",
}
_BEFORE_NUMBER = r"(?: ?(?:open|problems?|conjecture|no|number|com))* ?0*"
_NUMBERED = {
    prefix: re.compile(rf"\b(?:{spelling}){_BEFORE_NUMBER}(\d+)(?:(?: and| or| vs) (\d+))?")
    for prefix, spelling in _LISTS.items()
}
# Words that name the attempt or the kind of file, and not the problem.
_NOISE = re.compile(
    r"""(?:slot\d+[a-z]?|v\d+|(?:resub|iter|attempt|try|draft|sketch|test|copy|untitled)\d*|result|output|aristotle
    |informal|(?:dis)?proof|final|bare|fixed|new|tmp|temp|unknown|submission|conjectures?|problems?|open|gap|the|my|file|input|name)""",
    re.VERBOSE,
)
_TITLE_END = re.compile(r"\s[—–/-]\s|[(:,;—]|(?<=\w)\s+(?:conjecture|problem)\b(?!\s*#?\d)", re.IGNORECASE)
_SLOT = re.compile(r"slot_?(\d{1,9})(?!\d)", re.IGNORECASE)
_MAX_LENGTH = 60


def extract_problem_id(path: str | os.PathLike[str]) -> str | None:
    """The problem that a sketch is about, from its file name and then its `OPEN GAP:` line.

    None if neither names one, or if they leave a choice between several. The file need not exist.
    """
    try:
        title = read_sketch(Path(path)).name
    except InputError:
        title = ""
    return identify(Path(path).stem, title)


def identify(file_stem: str, title: str) -> str | None:
    in_file, in_title = numbered_problems(file_stem), numbered_problems(title)
    if in_file or in_title:
        choices = in_file if len(in_file) == 1 else (in_file & in_title) or in_file or in_title
        return choices.pop() if len(choices) == 1 else None
    from_file, from_title = _slug(file_stem), _slug(_TITLE_END.split(title)[0])
    # `agoh_giuga_m5.txt`, headed "Agoh-Giuga — five factors", is one attempt at `agoh_giuga`.
    if from_title and f"_{from_title}_" in f"_{from_file}_":
        return from_title
    return from_file or from_title


def problem_id(name: str) -> str | None:
    """The id for a name as a person types it: "Erdős Problem 11", `erdos_11`, "Legendre's conjecture"."""
    return identify(re.sub(r"\.(?:txt|lean)$", "", name), "")


def numbered_problems(text: str) -> set[str]:
    words = " ".join(_words(text))
    return {
        prefix + number
        for prefix, pattern in _NUMBERED.items()
        for numbers in pattern.findall(words)
        for number in numbers
        if number
    }


def slot_in_name(name: str) -> int | None:
    found = _SLOT.match(name)
    return int(found[1]) or None if found else None


def _words(text: str) -> list[str]:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", letters.casefold()))


def _slug(text: str) -> str | None:
    words = [word for word in _words(_SLOT.sub("", text)) if not _NOISE.fullmatch(word)]
    slug = "_".join(words)[:_MAX_LENGTH].strip("_")
    says_nothing = len(slug) < 2 or not any(c.isalpha() for c in slug) or slug in _LISTS
    return None if says_nothing or re.match(r"[0-9a-f]{8}_[0-9a-f]{4}_", slug) else slug
