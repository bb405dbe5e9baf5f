"""A refusal as a plain question. Each is tried first, so that its answer can be of use."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import islice, pairwise

from quod.dialogue.turns import folded
from quod.errors import InputError
from quod.solver import outside
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.catalog import Catalog
from quod.solver.notation import number_text
from quod.solver.outside import Solved
from quod.solver.outside.facts import rewording
from quod.solver.outside.wording import Wording, occurrences, overlaps
from quod.solver.refusal import Refusal
from quod.solver.solution import Solution, blocker_of
from quod.solver.text import Kind, Token, plural
from quod.solver.typed import Span
from quod.solver.verify.numerals import number
from quod.solver.verify.words import Words
from quod.workflows.clarify.amounts import counted_at
from quod.workflows.clarify.needs import BLANK, STEP, Need
from quod.workflows.clarify.repairs import counted, repairs, replaced
from quod.workflows.clarify.steps import Progress, progress

MEND = "Which sentence could be plainer? Give its number and new words, or add a fact that is missing."

_TRIAL = "60"  # has many divisors, so that a trial seldom fails for being fractional
_LARGE_TRIAL = "6000"
_BEYOND_HELP = ("empty_text", "limit_exceeded", "not_english", "verification_failed")
_INEXACT = ("range_not_value", "hazard_bound", "vague_quantity", "unreadable_number")
_UNSOUND = ("contradiction", "hazard_negative", "hazard_alternative", "hazard_uncertain")
_MOST_TRIALS = 16
_MOST_REPAIRS = 40
_MOST_SUGGESTIONS = 3
_LACKS_A_START = ("target_unlinked", "whole_missing", "undetermined", "nothing_to_derive")
_DEPENDS_ON_THE_VALUE = ("not_whole", "negative_quantity")
_COMPARING = ("more", "fewer", "less")
_AT_LEAST = ("at least", "more than", "over", "a minimum of")
_AT_MOST = ("at most", "up to", "less than", "fewer than", "no more than", "under", "a maximum of")


def needs_of(solved: Solved, chosen: Mapping[str, str]) -> list[Need]:
    """What to ask next. `chosen` holds each step that was chosen, by its folded question, and "" for a no."""
    examination = solved.examination
    asker = _Asker(solved, Wording(examination.text, examination.catalog), chosen)
    refusals = examination.reading.refusals
    return (
        list({folded(need.question): need for need in asker.needs(refusals[0])}.values()) if refusals else []
    )


def steps_of(solved: Solved, chosen: Mapping[str, str]) -> Progress:
    """No working can mend a problem that lacks a fact, or whose facts cannot all be true."""
    examination = solved.examination
    problem, stop = examination.problem, examination.strict and examination.strict.stop
    is_unsound = any(refusal.code in _UNSOUND for refusal in examination.reading.refusals)
    if not problem or problem.refusal or is_unsound or (stop and stop.objects):
        return Progress()
    return progress(Wording(problem.text, examination.catalog), chosen)


@lru_cache(maxsize=256)
def _tried(text: str, catalog: Catalog, assumption: str) -> Solved | None:
    try:
        return outside.solve_or_refuse(text, catalog, [assumption], None)
    except InputError:
        return None


class _Asker:
    def __init__(self, solved: Solved, wording: Wording, chosen: Mapping[str, str]) -> None:
        self.solved, self.wording, self.chosen = solved, wording, chosen

    def needs(self, refusal: Refusal) -> list[Need]:
        wording, code, span = self.wording, refusal.code, refusal.span
        blocker = blocker_of(refusal, wording.text, wording.catalog)
        need = Need(code=code, question=blocker.help or blocker.message, because=blocker.message)
        if code in _BEYOND_HELP:
            return [need.model_copy(update={"reply": "none"})]
        if code == "no_question":
            return [need.model_copy(update={"question": "What does the problem ask?"})]
        amounts = self._missing_amounts(need) if code in ("undetermined", "whole_missing") else ()
        if missing := [one for one in amounts if folded(one.question) not in self.chosen]:
            return missing
        if span and wording[span]:
            sentence = wording[wording.sentence_of(span)]
            need = need.model_copy(
                update={"sentence": sentence, "because": f"“{wording[span]}”: {need.because}"}
            )
        mend = need.model_copy(update={"code": "wording", "question": MEND, "reply": "either"})
        return [
            next(
                (one for one in self._specific(need, refusal) if folded(one.question) not in self.chosen),
                mend,
            )
        ]

    def _specific(self, need: Need, refusal: Refusal) -> Iterator[Need]:
        """In the order in which they are asked, while the person turns each down."""
        wording, code, span = self.wording, refusal.code, refusal.span
        for inexact in self._inexact(span if code in _INEXACT else None):
            if self._gets_further(exactly := self._exactly(need, inexact), inexact):
                yield exactly
        if span and wording[span]:
            if code.startswith("ambiguous") and refusal.words:
                which = self._which(need, span, refusal.words[0].split(" or "))
                if any(self._helps(which, choice) for choice in which.choices):
                    yield which
            # A trial forgives these, so it would take any rate for a cure.
            rates = () if code in _DEPENDS_ON_THE_VALUE else self._rates(need, span)
            if rate := self._most_helpful(rates, span):
                yield rate
        yield from islice(self._suggestions(need, span), _MOST_SUGGESTIONS)
        yield from islice(self._openings(need), 1)
        if (step := steps_of(self.solved, self.chosen)).question:
            update = {"code": STEP, "question": step.question, "options": step.options, "reply": "either"}
            yield need.model_copy(update=update)

    def _inexact(self, blamed: Span | None) -> list[Span]:
        """Besides the blamed words, such as "several pens". A "some" is too often the amount asked for."""
        wording = self.wording
        vague = (one for one in wording.vague if wording[one] != "some" and counted_at(one[1], wording))
        spans = [blamed] if blamed else islice(vague, _MOST_SUGGESTIONS)
        return [span for span in spans if not occurrences(wording[span], "enough")]  # that is a goal

    def _suggestions(self, need: Need, span: Span | None) -> Iterator[Need]:
        wording = self.wording
        blamed = span or wording.question or (0, len(wording.text))
        if (
            need.code == "number_unused"
            and need.sentence
            and self._leads_to_an_answer(rewording(need.sentence, ""))
        ):
            question = f"Can “{need.sentence}” be left out, as having nothing to do with the question?"
            only = (("yes", rewording(need.sentence, "")),)
            yield need.model_copy(update={"question": question, "options": only, "reply": "either"})
        for repair in islice(repairs(wording, need.code, blamed), _MOST_REPAIRS):
            if options := tuple(option for option in repair.options if self._leads_to_an_answer(option[1])):
                yield need.model_copy(
                    update={"question": repair.question, "options": options, "reply": "either"}
                )

    def _leads_to_an_answer(self, assumption: str) -> bool:
        trial = _tried(self.wording.text, self.wording.catalog, assumption)
        return trial is not None and trial.solution.answer is not None

    def _openings(self, need: Need) -> Iterator[Need]:
        """What there was before the changes, where the story tells of none."""
        wording = self.wording
        if need.code not in _LACKS_A_START or wording.question is None:
            return
        asked = [token.text for token in wording.within(wording.question)]
        for noun in (token.text for token in counted(wording, wording.question)):
            holders = (wording[t.span] for t in wording.tokens if t.text in lexicon_of(wording.catalog).names)
            for holder in [*dict.fromkeys(name for name in holders if name.lower() in asked)] or [""]:
                question = f"How many {noun} {f'did {holder} have' if holder else 'were there'} at first?"
                template = f"{f'{holder} had' if holder else 'There were'} {BLANK} {noun} at first."
                if self._leads_to_an_answer(template.replace(BLANK, _LARGE_TRIAL)):
                    yield _asking(need, question, template, unit=wording.noun(noun))

    def _gets_further(self, need: Need, span: Span) -> bool:
        """With an exact number there, only other inexact ones are in the way, or a step can be offered."""
        exact = (need.template or "").replace(BLANK, need.least or need.most or _TRIAL)
        if (trial := _tried(self.wording.text, self.wording.catalog, exact)) is None:
            return False
        return all(
            one.code in _DEPENDS_ON_THE_VALUE or (one.code in _INEXACT and not overlaps(one.span, span))
            for one in trial.solution.blockers
        ) or bool(steps_of(trial, {}).question)

    def _helps(self, need: Need, choice: str) -> bool:
        """With it, there is an answer, or only another word in two minds, or a step can be offered."""
        trial = _tried(self.wording.text, self.wording.catalog, (need.template or "").replace(BLANK, choice))
        return trial is not None and (
            all(one.code.startswith("ambiguous") for one in trial.solution.blockers)
            or bool(steps_of(trial, {}).question)
        )

    def _replacing(self, span: Span, words: str) -> str:
        return replaced(self.wording, span, words)

    def _which(self, need: Need, span: Span, choices: list[str]) -> Need:
        wording = self.wording
        word = wording[span].lower()
        owns = "possessive" in lexicon_of(wording.catalog).tags.get(word, {}) and bool(
            wording.noun_phrase(span[1])
        )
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
        if (word := wording[start, end].partition(" ")[0].lower()) in _COMPARING and not wording.numerals_in(
            span
        ):
            question = f"In “{wording[wording.sentence_of(span)]}”, how much {word}?"
            return need.model_copy(
                update={"question": question, "template": self._replacing((start, start), f"{BLANK} ")}
            )
        values = [
            value
            for at in Words(wording.text).numbers
            if start <= at[0] < end
            if (value := number(wording[at]))
        ]
        bounds = list(wording.phrases("bound", span))
        start = min([start, *(bound[0] for bound in bounds)])
        least, most = self._limits(need.code, values, [wording[bound].lower() for bound in bounds])
        counted = wording.noun_phrase(end)
        sign = wording.text[start:end].count("$") > 0
        shown = start, max(span[1], counted[0].span[1] if counted else end)
        return need.model_copy(
            update={
                "question": f"Exactly how {'much' if sign or not counted else 'many'} is “{wording[shown]}”?",
                "template": self._replacing((start, end), "$" * sign + BLANK),
                "sentence": wording[wording.sentence_of(span)],
                "reply": "rewording",
                "least": least and number_text(least),
                "most": most and number_text(most),
                "unit": "dollar"
                if "$" in wording[shown]
                else wording.noun(counted[0].text)
                if counted
                else None,
            }
        )

    def _limits(
        self, code: str, values: list[Fraction], bounds: list[str]
    ) -> tuple[Fraction | None, Fraction | None]:
        if code == "range_not_value" and len(values) == 2:
            return min(values), max(values)
        if len(values) != 1 or len(bounds) != 1:
            return None, None
        return values[0] if bounds[0] in _AT_LEAST else None, values[0] if bounds[0] in _AT_MOST else None

    def _missing_amounts(self, need: Need) -> Iterator[Need]:
        """The quantities that no equation gives a value: a "some" of the text, or what somebody has."""
        wording, typed = self.wording, self.solved.examination.reading.typed
        for vague in (span for span in wording.vague if wording[span] != "enough"):
            if self._answers((exactly := self._exactly(need, vague)).template or ""):
                yield exactly
        if typed is None or wording.vague:
            return
        defined = {equation.left for equation in typed.equations}
        for unknown in typed.unknowns:
            holders = (word for word in unknown.name.split("_") if word.istitle())
            holder = next((name for name in holders if occurrences(wording.text, name)), None)
            if holder is None or unknown.name in defined or len(unknown.unit) != 1:
                continue
            noun = unknown.unit[0][0]
            money = noun == "dollar"
            things = "much money" if money else f"many {self._plural(noun)}"
            template = f"{holder} has {f'${BLANK}' if money else f'{BLANK} {self._plural(noun)}'}."
            fields = {"question": f"How {things} does {holder} have?", "template": template, "unit": noun}
            if self._answers(template):
                yield need.model_copy(update=fields)

    def _plural(self, noun: str) -> str:
        wording = self.wording
        forms = (t.text for t in wording.tokens if t.text != noun and wording.noun(t.text) == noun)
        return next(forms, noun if noun in lexicon_of(wording.catalog).mass else plural(noun))

    def _rates(self, need: Need, span: Span) -> Iterator[Need]:
        """The amounts that could tie what is counted to what is asked for, the likeliest first."""
        wording, question, tags = self.wording, self.wording.question, lexicon_of(self.wording.catalog).tags
        asking = next(wording.phrases("question", question), None) if question else None
        if question is None or asking is None:
            return
        asked = [wording.noun(token.text) for token in wording.noun_phrase(asking[1])]
        asked = [noun for noun in asked if noun not in tags and noun != "money"]
        numbers = [token for token in (*wording.within(span), *wording.tokens) if _is_number(token)]
        counted = (word.text for one in numbers[:6] for word in wording.noun_phrase(one.span[1])[:2])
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
        kinds = {sizes[noun][0] for noun in (asked, counted) if noun in sizes}
        if len(kinds) > 1 and kinds != {"time", "calendar"}:  # no number of centimeters is in a kilogram
            return
        if counted in sizes:
            texts = f"How many {parts} are in {one}?", f"There are {BLANK} {parts} in {one}."
            yield _asking(need, *texts, unit=asked, holder=counted)
        elif asked not in sizes:
            texts = f"How many {parts} does {one} have?", f"Each {counted} has {BLANK} {parts}."
            yield _asking(need, *texts, unit=asked, holder=counted)

    def _trial(self, template: str) -> Solution | None:
        trial = _tried(self.wording.text, self.wording.catalog, template.replace(BLANK, _TRIAL))
        return trial.solution if trial else None

    def _answers(self, template: str) -> bool:
        trial = self._trial(template)
        codes = {blocker.code for blocker in trial.blockers} if trial else {"unreadable"}
        return codes <= {"undetermined", *_DEPENDS_ON_THE_VALUE}

    def _most_helpful(self, candidates: Iterable[Need], span: Span) -> Need | None:
        partly = None
        for need in islice(candidates, _MOST_TRIALS):
            if (trial := self._trial(need.template or "")) is None:
                continue
            left = [one for one in trial.blockers if one.code not in _DEPENDS_ON_THE_VALUE]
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
