"""Each blocker of a refusal as a plain question."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from quod.dialogue.turns import folded
from quod.errors import InputError
from quod.solver import outside
from quod.solver.outside import Solved
from quod.solver.outside.facts import rewording
from quod.solver.outside.wording import Wording, occurrences, overlaps
from quod.solver.refusal import Refusal
from quod.solver.solution import blocker_of
from quod.solver.text.tokens import Kind, Token
from quod.solver.typed import Span
from quod.workflows.clarify.needs import BLANK, Need

_TRIAL = "60"  # has many divisors, so that a trial seldom fails for being fractional
_BEYOND_HELP = ("empty_text", "limit_exceeded", "not_english", "verification_failed")
_INEXACT = ("range_not_value", "hazard_bound", "vague_quantity", "unreadable_number")
_MOST_TRIALS = 16
_DEPENDS_ON_THE_VALUE = ("not_whole", "negative_quantity")


def needs_of(solved: Solved) -> list[Need]:
    """One need for each blocker, or for each amount whose absence causes it."""
    examination = solved.examination
    asker = _Asker(solved, Wording(examination.text, examination.catalog))
    found = (need for refusal in examination.reading.refusals for need in asker.needs(refusal))
    return list({folded(need.question): need for need in found}.values())


class _Asker:
    def __init__(self, solved: Solved, wording: Wording) -> None:
        self.solved, self.wording = solved, wording

    def needs(self, refusal: Refusal) -> list[Need]:
        wording, code, span = self.wording, refusal.code, refusal.span
        blocker = blocker_of(refusal, wording.text, wording.catalog)
        need = Need(code=code, question=blocker.help or blocker.message, because=blocker.message)
        if code in _BEYOND_HELP:
            return [need.model_copy(update={"reply": "none"})]
        if code == "no_question":
            return [need.model_copy(update={"question": "What does the problem ask?"})]
        if code == "undetermined" and (missing := list(self._missing_amounts(need))):
            return missing
        if span is None or not wording[span]:
            question = "What else is known? Give the missing fact as a sentence."
            return [need.model_copy(update={"question": question})]
        sentence = wording[wording.sentence_of(span)]
        need = need.model_copy(update={"sentence": sentence, "because": f"“{wording[span]}”: {need.because}"})
        if code.startswith("ambiguous") and refusal.words:
            return [self._which(need, span, refusal.words[0].split(" or "))]
        if code in _INEXACT and not occurrences(wording[span], "enough"):  # "enough" is a goal
            return [self._exactly(need, span)]
        if rate := self._most_helpful(self._rates(need, span), span):
            return [rate]
        if code == "number_unused":
            tie = f"give the fact that ties “{wording[span]}” to the question"
            return [need.model_copy(update={"question": f"Does “{sentence}” matter? Say no, or {tie}."})]
        if wording.sentence_of(span) == wording.question:
            question = "What else is known? Give the missing fact as a sentence, or ask the question again."
            return [need.model_copy(update={"question": question, "reply": "either"})]
        question = f"How else would you say “{sentence}”? {blocker.help}"
        return [need.model_copy(update={"question": question, "reply": "rewording"})]

    def _replacing(self, span: Span, replacement: str) -> str:
        """A whole sentence is quoted, since a word alone seldom occurs only once."""
        text, (start, end) = self.wording.text, self.wording.sentence_of(span)
        changed = " ".join((text[start : span[0]] + replacement + text[span[1] : end]).split())
        return rewording(self.wording[start, end], changed)

    def _which(self, need: Need, span: Span, choices: list[str]) -> Need:
        wording = self.wording
        word = wording[span].lower()
        owns = "possessive" in wording.catalog.tags.get(word, {}) and bool(wording.noun_phrase(span[1]))
        if need.code == "ambiguous_pronoun":
            question, replacement = f"Is “{word}” {' or '.join(choices)}?", BLANK + "'s" * owns
        else:
            question, replacement = (
                f"Does “{word}” count {' or '.join(choices)}?",
                f"{wording[span]} {BLANK}",
            )
        if len(occurrences(wording.text.lower(), word)) > 1:
            question = f"In “{need.sentence}”: {question}"
        template = self._replacing(span, replacement)
        return need.model_copy(update={"question": question, "template": template, "choices": tuple(choices)})

    def _exactly(self, need: Need, span: Span) -> Need:
        wording = self.wording
        inexact = [vague for vague in wording.vague if overlaps(vague, span)]
        inexact += [token.span for token in wording.within(span) if _is_number(token)]
        start, end = inexact[0] if inexact else span
        start = min([start, *(bound[0] for bound in wording.phrases("bound", span))])
        counted = wording.noun_phrase(end)
        sign = wording.text[start:end].count("$") > 0
        shown = start, max(span[1], counted[0].span[1] if counted else end)
        return need.model_copy(
            update={
                "question": f"Exactly how {'much' if sign or not counted else 'many'} is “{wording[shown]}”?",
                "template": self._replacing((start, end), "$" * sign + BLANK),
                "sentence": wording[wording.sentence_of(span)],
                "reply": "rewording",
                "unit": "dollar"
                if "$" in wording[shown]
                else wording.noun(counted[0].text)
                if counted
                else None,
            }
        )

    def _missing_amounts(self, need: Need) -> Iterator[Need]:
        """The quantities that no relation gives a value."""
        wording, frame = self.wording, self.solved.examination.reading.frame
        if frame is None:
            return
        results = {relation.roles["result"][0] for relation in frame.relations}
        for quantity in frame.quantities.values():
            if quantity.value is not None or quantity.name in results or len(quantity.unit) != 1:
                continue
            noun = quantity.unit[0][0]
            if any(overlaps(at, quantity.span) and wording[at] != "enough" for at in wording.vague):
                yield self._exactly(need, quantity.span)
            elif len(quantity.holders) == 1 and occurrences(wording.text, holder := quantity.holders[0]):
                money = noun == "dollar"
                things = "much money" if money else f"many {self._plural(noun)}"
                template = f"{holder} has {f'${BLANK}' if money else f'{BLANK} {self._plural(noun)}'}."
                fields = {"question": f"How {things} does {holder} have?", "template": template, "unit": noun}
                if self._answers(template):
                    yield need.model_copy(update=fields)

    def _plural(self, noun: str) -> str:
        wording = self.wording
        forms = (t.text for t in wording.tokens if t.text != noun and wording.noun(t.text) == noun)
        return next(forms, noun if noun in wording.catalog.mass else f"{noun}s")

    def _rates(self, need: Need, span: Span) -> Iterator[Need]:
        """The amounts that could tie what is counted to what is asked for, the likeliest first."""
        wording, question, tags = self.wording, self.wording.question, self.wording.catalog.tags
        asking = next(wording.phrases("question", question), None) if question else None
        if question is None or asking is None:
            return
        asked = [wording.noun(token.text) for token in wording.noun_phrase(asking[1])]
        asked = [noun for noun in asked if noun not in tags and noun != "money"]
        numbers = [token for token in (*wording.within(span), *wording.tokens) if _is_number(token)]
        counted = (word.text for number in numbers[:6] for word in wording.noun_phrase(number.span[1])[:2])
        priced = "dollar" in wording.nouns
        for thing in dict.fromkeys(map(wording.noun, counted)):
            if thing in tags or thing == "dollar":
                continue
            if not asked and (not priced or thing in (wording.noun(t.text) for t in wording.within(span))):
                cost = f"How much does {_one(thing)} cost?", f"Each {thing} costs ${BLANK}."
                yield _asking(need, *cost, unit="dollar", holder=thing)
            for noun in (noun for noun in reversed(asked) if noun != thing):
                yield from self._per(need, noun, thing, question)
        for before, token in pairwise(wording.tokens):
            period, sizes = wording.noun(token.text), wording.catalog.sizes
            is_period = period in sizes and sizes[period][0] in ("time", "calendar")
            if not is_period or before.text not in ("a", "an", "per", "each", "every"):
                continue
            measured = (wording.noun(t.text) for t in wording.within(question))
            if not any(noun in sizes and sizes[noun][0] == sizes[period][0] for noun in measured):
                periods, end = self._plural(period), question[1] - 1
                longer = self._replacing((end, end + 1), f" in {BLANK} {periods}?")
                yield _asking(need, f"For how many {periods}?", longer, unit=period)

    def _per(self, need: Need, asked: str, counted: str, question: Span) -> Iterator[Need]:
        """The reader would take any rate, so the text must suggest this one, and not state it already."""
        wording = self.wording
        for part, whole in (asked, counted), (counted, asked):
            parts, wholes = self._plural(part), self._plural(whole)
            inside = f"{wholes} of {parts}", f"{parts} in {wholes}", f"{parts} into {wholes}"
            if any(occurrences(wording.text, words) for words in inside):
                texts = f"How many {parts} does {_one(whole)} hold?", f"Each {whole} holds {BLANK} {parts}."
                yield _asking(need, *texts, unit=part, holder=whole)
        story = (token for token in wording.tokens if token.span[1] <= question[0])
        if any(wording.noun(token.text) == asked for token in story):
            return
        parts, one, sizes = self._plural(asked), _one(counted), wording.catalog.sizes
        if counted in sizes:
            texts = f"How many {parts} are in {one}?", f"There are {BLANK} {parts} in {one}."
            yield _asking(need, *texts, unit=asked, holder=counted)
        elif asked not in sizes:
            texts = f"How many {parts} does {one} have?", f"Each {counted} has {BLANK} {parts}."
            yield _asking(need, *texts, unit=asked, holder=counted)

    def _trial(self, template: str) -> Solved | None:
        examination = self.solved.examination
        try:
            return outside.solve(examination.text, examination.catalog, [template.replace(BLANK, _TRIAL)])
        except InputError:
            return None

    def _answers(self, template: str) -> bool:
        trial = self._trial(template)
        codes = {blocker.code for blocker in trial.solution.blockers} if trial else {"unreadable"}
        return codes <= {"undetermined", *_DEPENDS_ON_THE_VALUE}

    def _most_helpful(self, candidates: Iterable[Need], span: Span) -> Need | None:
        """Each is tried with some value, so that no question is asked whose answer would be of no use."""
        partly = None
        for need in islice(candidates, _MOST_TRIALS):
            if (trial := self._trial(need.template or "")) is None:
                continue
            left = [one for one in trial.solution.blockers if one.code not in _DEPENDS_ON_THE_VALUE]
            if not left:
                return need
            elsewhere = (one.code == "number_unused" and not overlaps(one.span, span) for one in left)
            partly = partly or (need if all(elsewhere) else None)
        return partly


def _asking(need: Need, question: str, template: str, *, unit: str, holder: str | None = None) -> Need:
    return need.model_copy(
        update={"question": question, "template": template, "unit": unit, "holder": holder}
    )


def _one(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' or noun == 'hour' else 'a'} {noun}"


def _is_number(token: Token) -> bool:
    return token.kind not in (Kind.WORD, Kind.PUNCT, Kind.ORDINAL)
