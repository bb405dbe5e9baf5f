"""Damaged text for the parsers' fuzz tests, and a guard that turns a hang into a failure."""

import re
import signal
from contextlib import contextmanager

MARKS = [*" \n\t\r\0\xa0\u2028é²½😀()[]{}\"'\\.,:=*/-#|_0a"]
LEAN = [*MARKS, *"«»⟨⟩∀∃→∨¬", "/-", "-/", "--", 'r#"', ":=", "@[", " in ", "by ", "sorry", "let ", "_root_."]
LEAN += ["theorem ", "def ", "namespace A\n", "end\n", "open ", "import ", "instance ", "private "]


def damaged(random, text, pieces):
    """A few tokens dropped, replaced, or copied from elsewhere in the text."""
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 3)):
        at, other = random.randrange(len(tokens) + 1), random.randrange(len(tokens) + 1)
        inserted = random.choice([[], [random.choice(pieces)], tokens[other : other + random.randint(1, 12)]])
        tokens[at : at + random.choice([0, 1, 1, 3])] = inserted
    return "".join(tokens)


@contextmanager
def must_stop(text):
    """The allowance is CPU time, and far more than any of these inputs needs."""

    def stop(*_):
        raise TimeoutError("the parser did not stop")

    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    try:
        yield
    except Exception as error:
        error.add_note(f"The text began {text[:2000]!r}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
