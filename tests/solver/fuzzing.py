"""Seeded generators of unruly problem text. Each takes a `Random` and some sound problems."""

import re

from quod.solver import catalog
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.reading.words import screening
from quod.solver.text import dressing

CATALOG = catalog.load()
NUMERALS = ["0", "1", "2", "7", "12", "1/2", "3/0", "2.5", "-4", "20%", "$3", "half", "twice", "a dozen"]
NUMERALS += ["3:30", "2nd", "1,000,000", "0%", "3 times", "two thirds", "2:3", "9" * 40]
MARKS = [",", ".", "?", ";", ":", "(", ")", "'s", "-", '"', "/", "$", "%", "\n", "\0", "é", "½", "😀"]
CLOSED = sorted(lexicon_of(CATALOG).tags)
LEXICON = [CLOSED, CLOSED, sorted(lexicon_of(CATALOG).verbs), sorted(CATALOG.units), NUMERALS, MARKS]
LEXICON += [["Ana", "Bo", "pens", "box", "boxes", "girls", "red", "each", "of", "the", "and", "than", "more"]]


def word(random):
    return random.choice(random.choice(LEXICON))


def mutated(random, problems):
    words = re.findall(r"[\w$%/']+|\S", random.choice(problems))
    for _ in range(random.randint(1, 3)):
        at, other = random.randrange(len(words) + 1), random.randrange(len(words) + 1)
        inserted = random.choice([[], [word(random)], words[other : other + random.randint(1, 4)]])
        words[at : at + random.choice([0, 1, 1, 2])] = inserted
    return " ".join(words)


def renumbered(random, problems):
    def numeral(old):
        return random.choice([old[0], random.choice(NUMERALS)])

    return re.sub(r"\d+", numeral, random.choice(problems))


def crossed(random, problems):
    *story, _ = re.split(r"(?<=\.) ", random.choice(problems))
    *more, question = re.split(r"(?<=\.) ", random.choice(problems))
    told = story + more
    return " ".join([*random.sample(told, random.randint(0, len(told))), question])


def salad(random, _):
    def words(most):
        return " ".join(word(random) for _ in range(random.randint(0, most)))

    return f"Ana {words(3)} 5 {words(5)}. {random.choice(['How many', 'How much', 'What is'])} {words(5)}?"


def ambiguous(random, _):
    names = ["Ana", "Mia", "Eva", "Zoe", "Ida", "Uma"][: random.randint(2, 6)]
    story = [f"{name} has {random.randint(50, 99)} {random.choice(['pens', 'cups'])}." for name in names]
    events = ["She gives her 2.", "She has 3 more than her.", "They lose 1 of them.", "She buys 4 more."]
    story += random.choices(events, k=random.randint(1, 12))
    return " ".join([*story, random.choice(["How many does she have?", "How many pens do they have left?"])])


def long(random, problems):
    """One sentence or phrase, repeated until just short of a limit."""
    *story, question = re.split(r"(?<=\.) ", random.choice(problems))
    story = story or ["Ana has 3 pens."]
    if random.random() < 0.5:
        sentence = random.choice(story)
        room = (dressing.MAX_CHARACTERS - 500) // (len(sentence) + 1)
        return " ".join([*story, *[sentence] * min(room, screening.MAX_SENTENCES - 10), question])
    words = story.pop().split()
    at = random.randrange(len(words))
    phrase = [
        random.choice(["and", "of", "with", "that", ",", "than", ""]),
        *words[at : at + random.randint(1, 5)],
    ]
    phrase = [part.rstrip(".") for part in phrase]
    words[at:at] = phrase * ((screening.MAX_SENTENCE_WORDS - 40) // len(phrase))
    return " ".join([*story, *words, question])


DRESS = [
    "7.",
    "(a)",
    "(b)",
    "a)",
    "b)",
    "A) 4",
    "B) 5",
    "Q:",
    "Answer:",
    "____",
    "$____",
    "___ cm",
    "[2 marks]",
]
DRESS += [
    "Show your work.",
    "Answer in cm.",
    "(in m)",
    "\n",
    "\n\n",
    "-\n",
    "**",
    "*",
    "_",
    "`",
    "#",
    "> ",
    "$",
]
DRESS += [
    "\\frac{1}{2}",
    "\\frac",
    "\\(",
    "\\)",
    "\\$",
    "\\text{}",
    "^2",
    "<b>",
    "\xad",
    "\ufeff",
    "\ud800",
    "?",
]
DRESS += [
    "mn",
    "k",
    "p",
    "USD",
    "thousands",
    "(in millions)",
    "and a half",
    "hour",
    "1.200",
    "'",
    '"',
    "£",
    "²",
]
DRESS += ["٣", "①", "Ⅷ", "İ", "ß", "\r", "\u2028"]


def dressed(random, problems):
    words = random.choice(problems).split(" ")
    starts = [0, *(at + 1 for at, word in enumerate(words) if word.endswith((".", "?")))]
    places = [random.choice(random.choice([starts, range(len(words))])) for _ in range(random.randint(1, 4))]
    for at in sorted(places, reverse=True):
        words.insert(at, random.choice(["", " "]).join(random.choices(DRESS, k=random.randint(1, 3))))
    return " ".join(words)


def scraps(random, _):
    pieces = random.choices([*DRESS, *NUMERALS, *MARKS, "How much?", "a"], k=random.randint(0, 8))
    return random.choice(["", " "]).join(pieces)


GENERATORS = [dressed, scraps, mutated, renumbered, crossed, salad, ambiguous, long]
