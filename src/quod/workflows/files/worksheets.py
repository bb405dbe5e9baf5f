"""Problems in plain text: a numbered worksheet, one on each line, or one in each paragraph."""

import re
from dataclasses import dataclass

_NUMBERED = re.compile(
    r"\s*(?:(?:q|question|problem|exercise|no\.?|#) ?(\d{1,4})\b[.):]?"
    r"|\(?(\d{1,4})(?:\)|\.\)?(?!\d)|:(?= )))\s*",
    re.IGNORECASE,
)
_ANSWER = re.compile(r"####|(?:^|(?<=[.?!]))\s*[(\[]?(?:answer|ans\.?)\s*[:=]", re.IGNORECASE | re.MULTILINE)
_KEY_HEADING = re.compile(r"\W*(?:answers|answer key|key|solutions)\W*", re.IGNORECASE)
_ASKS = re.compile(r"\?|\b(?:find|calculate|work out)\b", re.IGNORECASE)
_STATES = re.compile(r"\d|[.!]\s")
_BLANK_TO_FILL = re.compile(r"[\s_.]*")


@dataclass(slots=True)
class Item:
    line: int
    text: str
    number: str | None = None
    keyed: str | None = None  # from the list of answers at the end

    def fields(self) -> list[tuple[str, object]]:
        question, *answer = _ANSWER.split(self.text, maxsplit=1)
        found = {"id": self.number, "question": question.rstrip("_ \n").strip()}
        if answer and not (_BLANK_TO_FILL.fullmatch(answer[0]) and self.keyed):
            is_bracketed = self.text.rstrip().endswith((")", "]")) and not re.search(r"[(\[]", answer[0])
            found["answer"] = answer[0].strip("_ \n")[: -1 if is_bracketed else None]
        else:
            found["answer"] = self.keyed
        return [(name, value) for name, value in found.items() if value is not None]


def items_of(lines: list[tuple[int, str]]) -> list[Item]:
    first = next((text for _, text in lines if _NUMBERED.match(text) or _ASKS.search(text)), "")
    headed = next((at for at, (_, text) in enumerate(lines) if _NUMBERED.match(text)), None)
    if headed is not None and (_NUMBERED.match(first) or not any("?" in t for _, t in lines[:headed])):
        return _numbered(lines[headed:])
    items = _unnumbered(lines)
    is_titled = len(items) > 1 and not re.search(r"[.?!]|####|\n.", items[0].text)
    return items[is_titled:]


def _numbered(lines: list[tuple[int, str]]) -> list[Item]:
    end = next((at for at, (_, text) in enumerate(lines) if _KEY_HEADING.fullmatch(text)), len(lines))
    items: list[Item] = []
    apart = False  # a blank line stands above
    for number, text in lines[:end]:
        mark = _NUMBERED.match(text)
        label = mark and (mark[1] or mark[2])
        is_done = not items or bool(_ASKS.search(items[-1].text))
        if mark and label and (is_done or apart or int(label) == int(items[-1].number or 0) + 1):
            items.append(Item(number, text[mark.end() :], label))
        elif not (apart and is_done and _is_heading(text)):
            items[-1].text += text
        apart = not text.strip()
    # Numbering may start again in each part, so the answers are handed out in order.
    waiting = list(items)
    for _, text in lines[end + 1 :]:
        if (mark := _NUMBERED.match(text)) and (item := _first_numbered(waiting, mark[1] or mark[2])):
            item.keyed = text[mark.end() :].strip()
            waiting.remove(item)
    return items


def _first_numbered(items: list[Item], number: str) -> Item | None:
    return next((item for item in items if item.number == number), None)


def _is_heading(text: str) -> bool:
    return not (_ANSWER.search(text) or re.search(r"[.?!)]", text))


def _unnumbered(lines: list[tuple[int, str]]) -> list[Item]:
    """A problem ends at a blank line, or where a line that states and asks follows its question."""
    items: list[Item] = []
    apart = True
    for number, text in lines:
        if text.strip():
            if apart or (_ASKS.search(items[-1].text) and _is_whole_problem(text)):
                items.append(Item(number, ""))
            items[-1].text += text
        apart = not text.strip()
    return items


def _is_whole_problem(text: str) -> bool:
    is_part = re.match(r"\s*\(?[a-h][).]", text)
    return not is_part and bool(_STATES.search(text.strip()) and _ASKS.search(text))
