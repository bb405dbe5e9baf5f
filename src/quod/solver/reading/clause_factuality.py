"""Which clauses tell what happened. One that hangs on a verb such as "forgot" or "dreams" does not."""

from itertools import pairwise

from quod.solver.catalog import Catalog
from quod.solver.reading.syntax import Clause

_UNSURE = "may"
_OPENS_SENTENCE = ("", "and", "but", "so", "relative")
_CARRIED_OUT = frozenset(
    {"stop", "pause", "remember", "volunteer", "hurry", "rush", "head", "serve", "decide"}
)
_FIT_OR_READY = frozenset({"willing", "ready", "eager", "due", "allow", "schedule", "permit", "set"})


def dependent_mood(catalog: Catalog, host: Clause, preposition: str) -> str:
    """The mood of "to buy 3" or "buying 3" after the host's verb, or after that preposition."""
    if preposition in ("without", "about"):
        return _UNSURE
    if any(word.text == "capable" for word in host.traits):
        return "can"
    is_plan = catalog.tags.get(host.verb, {}).get("lead_verb") == "wish" and not host.objects
    if is_plan or host.verb in _FIT_OR_READY or any(word.text in _FIT_OR_READY for word in host.traits):
        return "wish"
    if any(adjunct.role == "about" and adjunct.phrase.pronoun == "gap" for adjunct in host.adjuncts):
        return "wish"  # "is about to"
    if not host.verb or host.verb in _CARRIED_OUT or host.adjuncts:
        return ""
    if host.verb == "be":
        return _UNSURE if host.traits and not host.objects and not host.question else ""
    urges_someone = all(p.pronoun in ("he", "she", "i", "we") or p.head.entry.name for p in host.objects)
    return _UNSURE if urges_someone and host.verb not in catalog.verbs else ""


def doubt_complements(catalog: Catalog, clauses: list[Clause], joined: set[Clause]) -> None:
    """`joined` are the clauses that follow the one before them with neither a stop nor a conjunction."""
    is_doubted = False
    for host, clause in pairwise(clauses):
        if clause in joined and _takes_complement(host):
            is_doubted = not _vouches(catalog, host)
        elif clause.link not in ("and", "gapped"):
            is_doubted = False
        if is_doubted and not clause.question:
            clause.mood = _UNSURE


def _takes_complement(host: Clause) -> bool:
    return (
        bool(host.verb)
        and host.link in _OPENS_SENTENCE
        and not (host.objects or host.adjuncts or host.dependents)
    )


def _vouches(catalog: Catalog, host: Clause) -> bool:
    if "not" in host.adverbs:
        return False
    is_report = "report_verb" in catalog.tags.get(host.verb.split(" ")[0], {})
    return is_report or host.verb in ("mean", "turn") or (host.verb in catalog.verbs and host.verb != "want")
