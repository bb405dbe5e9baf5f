"""From recurring refusals to proposals: guess the missing row, and keep a guess that the labels bear out."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.reading.words.entries import Word
from quod.solver.broad.reading.words.sentences import sentences
from quod.solver.catalog import Catalog
from quod.workflows.batch import BAD_ROW, INTERNAL_ERROR, Result, solve_row
from quod.workflows.evaluation import WRONG, improves, outcome_of
from quod.workflows.learning.proposals import PLAIN_WORD, Evidence, Proposal, Rule

# No verb or kind mends these.
_OUT_OF_REACH = frozenset(
    {"empty_text", "limit_exceeded", "not_english", "no_question", "two_questions"}
    | {"unsupported_word", "unread_phrase", "unreadable_number", BAD_ROW, INTERNAL_ERROR}
)
_MOST_GAPS = {"acts_like": 30, "paraphrases": 100, "kinds": 100}  # tried in one run, the commonest first
_MOST_EVIDENCE = 20
_PLAINEST = ("lose", "get")


@dataclass(frozen=True, slots=True, order=True)
class _Gap:
    """What the catalog may lack. For `acts_like`, `known` is found by trying each frame."""

    table: str
    word: str
    known: str = ""


def propose(
    results: Iterable[Result],
    catalog: Catalog,
    at_least: int = 2,
    track: Callable[[list[_Gap]], Iterable[_Gap]] = iter,
) -> list[Proposal]:
    """Each mends `at_least` problems, and leaves none that it was tried on with a wrong answer."""
    blocked: defaultdict[_Gap, dict[str, Result]] = defaultdict(dict)
    for result in results:
        if (codes := _obstacles(result)) and _OUT_OF_REACH.isdisjoint(codes):
            for gap in set(_gaps(catalog, result)):
                blocked[gap].setdefault(result.problem.question, result)
    recurring = sorted(
        (gap for gap in blocked if len(blocked[gap]) >= at_least), key=lambda g: (-len(blocked[g]), g)
    )
    tried = [
        gap
        for table, most in _MOST_GAPS.items()
        for gap in islice((g for g in recurring if g.table == table), most)
    ]
    best = (_best(catalog, gap, list(islice(blocked[gap].values(), _MOST_EVIDENCE))) for gap in track(tried))
    proposals = [proposal for proposal in best if proposal and len(proposal.evidence) >= at_least]
    return sorted(proposals, key=lambda proposal: (-len(proposal.evidence), proposal.rule.name))


def _obstacles(result: Result) -> tuple[str, ...]:
    """The codes that keep a problem from being verified."""
    solution = result.solution
    return tuple(dict.fromkeys([b.code for b in solution.blockers] + [a.code for a in solution.assumptions]))


def _gaps(catalog: Catalog, result: Result) -> Iterator[_Gap]:
    chunks = sentences(lexicon_of(catalog), result.problem.question)
    story, question = [word for sentence in chunks[:-1] for word in sentence], chunks[-1]
    spans = [blocker.span for blocker in result.solution.blockers if blocker.code == "verb_unknown"]
    spans += [note.span for note in result.solution.assumptions if note.code == "counts_as_loss"]
    for start, end in filter(None, spans):
        clause = [word for word in (*story, *question) if start <= word.span[0] < end]
        yield from (
            _Gap("acts_like", verb) for verb in _verbs(catalog, clause) - lexicon_of(catalog).verbs.keys()
        )
    told, asked = _verbs(catalog, story), _verbs(catalog, question)
    for one in told - asked:
        for other in asked - told:
            for word, known in ((one, other), (other, one)):
                if word not in lexicon_of(catalog).verbs and known in lexicon_of(catalog).verbs:
                    yield _Gap("paraphrases", word, lexicon_of(catalog).verbs[known].name)
    counted = _nouns_after(story, lambda word: word.is_number)
    for kind in _nouns_after(question, lambda word: word.text.endswith("many")) - counted:
        for noun in counted:
            if kind not in lexicon_of(catalog).ancestors(noun) and noun not in lexicon_of(catalog).ancestors(
                kind
            ):
                yield _Gap("kinds", noun, kind)


def _verbs(catalog: Catalog, words: list[Word]) -> set[str]:
    """A word that may also be a noun counts unless a number, an article or the like introduces it."""
    introduces = ("determiner", "possessive", "preposition")
    return {
        word.entry.verb
        for before, word in pairwise(words)
        if word.entry.open
        and re.fullmatch(PLAIN_WORD, word.entry.verb)
        and word.entry.verb not in ("be", "do")
        if not (
            word.entry.nominal
            and (before.is_number or before.text.endswith("many") or any(map(before.tag, introduces)))
        )
    }


def _nouns_after(words: list[Word], opens: Callable[[Word], bool]) -> set[str]:
    """The first plural in each run of open words that follows."""
    nouns = set()
    is_open = False
    for word in words:
        if (
            is_open
            and word.entry.plural
            and not word.entry.unit
            and re.fullmatch(PLAIN_WORD, word.entry.noun)
        ):
            nouns.add(word.entry.noun)
        is_open = opens(word) or (is_open and word.entry.open and not word.entry.plural)
    return nouns


def _best(catalog: Catalog, gap: _Gap, blocked: list[Result]) -> Proposal | None:
    """Of the rows that gain most, one that both readers can use, and that claims least about the verb."""
    trials = []
    for known in [gap.known] if gap.known else _model_verbs(catalog):
        rule = Rule.model_validate({"table": gap.table, "word": gap.word, "known": known})
        extended = rule.added_to(catalog)
        if evidence := _evidence(extended, blocked):
            verified = sum(
                solve_row(one.problem(), extended).solution.status == "verified" for one in evidence
            )
            trials.append((rule, evidence, verified))
    if not trials:
        return None
    rule, evidence, _ = max(trials, key=lambda trial: (len(trial[1]), trial[2]))
    alternatives = tuple(
        other.known for other, gains, _ in trials if other != rule and len(gains) == len(evidence)
    )
    return Proposal(format=1, rule=rule, alternatives=alternatives, catalog=catalog.digest, evidence=evidence)


def _model_verbs(catalog: Catalog) -> list[str]:
    """One verb for each frame that changes a stock. Frames about money or division come last."""
    frames = [frame for frame in lexicon_of(catalog).frames.values() if frame.agent or frame.moves]
    frames.sort(key=lambda frame: (bool(frame.pays or frame.divides), len(frame.point)))
    return list(dict.fromkeys([*_PLAINEST, *(frame.verbs[0].partition("|")[0] for frame in frames)]))


def _evidence(catalog: Catalog, blocked: list[Result]) -> tuple[Evidence, ...]:
    gained = []
    for before in blocked:
        problem = before.problem
        outcome = outcome_of(after := solve_row(problem, catalog))
        if outcome in WRONG:
            return ()
        if improves(outcome_of(before), outcome):
            gained.append(
                Evidence(
                    id=problem.name,
                    question=problem.question,
                    answer=str(after.solution.answer),
                    blockers=_obstacles(before),
                )
            )
    return tuple(gained)
