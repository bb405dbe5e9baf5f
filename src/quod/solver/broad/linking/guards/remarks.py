"""A clause without numbers is passed over only if it can be seen to change nothing that is tracked."""

from quod.solver.broad.guarding import Guards
from quod.solver.broad.linking.board import Board
from quod.solver.broad.linking.guards.wording import nouns_used
from quod.solver.broad.linking.guards.work import Work
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Remark
from quod.solver.broad.reading.dimensions import is_currency
from quod.solver.broad.reading.marks import Mark


def remarks_among_amounts(work: Work) -> list[Remark]:
    """What comes before the first amount only sets the scene."""
    first = min((m.span[0] for m in work.used if m.span[0] < m.span[1]), default=0)
    first_numeral = next((w.span[0] for w in work.board.story.all_words if w.is_number), 0)
    counted = {
        m.clause for m in work.used if (m.frame.removes or m.is_loss) and m.role == "object"
    }  # "he lost a marble"
    remarks = (remark for remark in work.board.story.remarks if remark.description.clause not in counted)
    return [remark for remark in remarks if remark.description.clause[1] > min(first, first_numeral)]


def _is_unread(work: Work, remark: Remark) -> bool:
    is_of_answer = remark.description.span > work.target.span and WORDS.answer_nouns.meets(remark.nouns)
    return remark.is_unread or (is_of_answer and bool(remark.nouns & work.board.lexicon.units.keys()))


def _likens(work: Work, remark: Remark) -> bool:
    return remark.likens and not remark.beside_question and not remark.description.frame.divides


def _counts_one_in(work: Work, remark: Remark) -> bool:
    """As in "counting his own ticket"."""
    return remark.lemma in WORDS.counting_in and remark.link == "purpose"


def _denies_an_amount(work: Work, remark: Remark) -> bool:
    clause = remark.description
    undoes = remark.beside_question and any(m.verb == clause.verb for m in work.used)
    return clause.is_denied and (undoes or not clause.frame.agent or any(m.per for m in work.used))


def _is_an_event(work: Work, remark: Remark) -> bool:
    """It happens, and is not one of the events that were used."""
    board = work.board
    is_idle = _says_steady(board, remark) or _is_thought(board, remark) or _retells(board, remark, work.used)
    is_idle |= board.target.verb in WORDS.price_verbs and remark.description.verb in WORDS.finding
    clause = remark.description
    is_idle |= clause.verb in WORDS.idle_verbs and board.target.dimension == "length" and not board.rates
    is_idle |= (
        clause.verb in WORDS.pooling and clause.has(Mark.TOTAL) and clause.agents == board.target.agents
    )
    return not is_idle and not remark.description.is_denied


def _touches_an_amount(work: Work, remark: Remark) -> bool:
    nouns = nouns_used(work)
    is_about = remark.refers_back or any(work.board.lineage(noun) & nouns for noun in remark.nouns)
    is_about |= remark.description.verb == "finish"
    return _is_an_event(work, remark) and (is_about or _may_change(work.board, remark, work.used))


def _may_touch_an_amount(work: Work, remark: Remark) -> bool:
    return _is_an_event(work, remark) and not _is_harmless(work.board, remark, work.used)


def _picks_a_moment(work: Work, remark: Remark) -> bool:
    """Beside the question, "after he rested" points into the midst of the events that were used."""
    board, used = work.board, work.used
    if not remark.beside_question or remark.link not in ("after", "before", "when", "until", "because"):
        return False
    if remark.link == "before" and board.target.is_state:  # the ledger places these
        return False
    told = [word for words in board.story.words[:-1] for word in words]
    mentions = [word for word in told if word.entry.noun in remark.nouns - {board.target.kind.head}]
    mentions = mentions or [word for word in told if word.entry.verb == remark.lemma]
    events = [m.clause for m in used if m.number and not (m.per or m.is_state or m.has(Mark.QUESTION))]
    if not mentions or not any(start <= mentions[-1].span[0] for start, _ in events):
        return False
    moment = mentions[-1].span[0]
    may_precede = remark.link == "when" and board.target.is_state and board.target.tense == "past"
    return any((end if may_precede else start) > moment for start, end in events)


def _says_steady(board: Board, remark: Remark) -> bool:
    """As in "at the same pace", but not "takes the same share"."""
    acts_again = _transfers(remark.description) or (
        _travels(remark.description) and _is_journey(board.target)
    )
    return remark.says_same and (remark.beside_question or not acts_again or remark.description.frame.divides)


def _is_thought(board: Board, remark: Remark) -> bool:
    clause = remark.description
    is_report = any(board.tag(verb, "report_verb") for verb in (clause.verb, clause.verb.split(" ")[0]))
    may_be_carried_out = remark.refers_back and board.target.tense == "future" and board.target.is_state
    was_forced = clause.mood == "need" and clause.tense == "past" and board.target.kind.head in remark.nouns
    if was_forced and _transfers(clause) and board.target.is_state:  # "had to throw out the burnt ones"
        return False
    is_plan = clause.mood in ("wish", "need") and not (may_be_carried_out and not clause.frame.divides)
    return (is_report and not remark.nouns) or is_plan


def _retells(board: Board, remark: Remark, used: list[Measure]) -> bool:
    """Beside the question, "after buying the tickets" only says when."""
    repeats_a_verb = remark.description.verb in {m.verb for m in (*used, board.target)}
    only_dates = (
        remark.dates
        and not _is_journey(board.target)
        and (not remark.is_new or remark.description.frame.divides)
    )
    is_deadline = (
        remark.link in ("before", "until") and board.target.dimension == "time" and not board.target.is_fact
    )
    looks_back = (
        remark.link == "after"
        and remark.refers_back
        and any(m.verb == remark.description.verb and m.span < remark.description.span for m in used)
    )
    return looks_back or (remark.beside_question and (repeats_a_verb or only_dates or is_deadline))


def _may_change(board: Board, remark: Remark, used: list[Measure]) -> bool:
    clause, target = remark.description, board.target
    if remark.restricts or (WORDS.share_nouns.meets(remark.nouns) and not remark.beside_question):
        return True
    if _is_another_occasion(remark, used) or (is_currency(target.dimension) and _is_of_prices(board, remark)):
        return True
    is_asked_deed = clause.verb == target.verb and all(m.verb != clause.verb for m in used if m.number)
    is_of_a_size = target.aspect and not target.is_state
    if is_asked_deed and is_of_a_size and remark.names_object and not remark.beside_question:
        return True  # what is painted may be more than what was measured
    if not clause.frame:
        return False
    if _travels(clause) or (clause.verb in WORDS.going_back and _is_journey(target)):
        return _is_journey(target) or (bool(clause.frame.moves) and _mover_may_be_counted(board, remark))
    if (clause.frame.pays or clause.verb in WORDS.going_back) and is_currency(target.dimension):
        return True
    if clause.frame.pays and _drains_the_purse(board, remark, used):
        return True
    if not _transfers(clause):
        return False
    is_more_of_the_same = any(m.frame is clause.frame for m in (*used, target))
    if is_more_of_the_same and (not remark.names_object or clause.has(Mark.ALSO)):
        return True
    return target.is_state and remark.object_is_known and not remark.beside_question


def _drains_the_purse(board: Board, remark: Remark, used: list[Measure]) -> bool:
    """Something else is bought, with money of which the remainder is counted."""
    is_counted = any(m.is_state and m.has(Mark.LEFT) and is_currency(m.dimension) for m in used)
    is_other = remark.is_new or not remark.nouns & {m.kind.head for m in (*used, board.target)}
    return is_counted and is_other and remark.names_object and not remark.beside_question


def _is_another_occasion(remark: Remark, used: list[Measure]) -> bool:
    """As in "also read on Wednesday", and "rests on Sunday" beside a daily rate."""
    clause = remark.description
    if remark.beside_question:
        return False
    is_repeated = not clause.is_state and any(m.verb == clause.verb for m in used)
    is_daily = any(per.thing.head == "day" for m in used for per in m.per)
    return (remark.names_new_time and (is_repeated or is_daily)) or (is_repeated and clause.has(Mark.ALSO))


def _is_of_prices(board: Board, remark: Remark) -> bool:
    """As in "the price goes up"."""
    return not remark.beside_question and any(
        board.tag(noun, "added_cost_noun") or board.tag(noun, "aspect_noun") == "price"
        for noun in remark.nouns
    )


def _mover_may_be_counted(board: Board, remark: Remark) -> bool:
    """As in "Tom gets off" where people are counted, and "they come back" where anything is."""
    target = board.target
    if target.is_state and EVERYONE in target.agents and not remark.beside_question:  # a holder comes or goes
        return True
    if target.unit or target.dimension or not target.is_state:
        return False
    return not remark.by_one_person or board.is_person(target.kind.head)


def _is_harmless(board: Board, remark: Remark, used: list[Measure]) -> bool:
    clause, target = remark.description, board.target
    if _explains(board, remark, used):
        return True
    if not clause.frame or (remark.link == "so" and remark.beside_question and remark.is_new):
        return False
    if _transfers(clause):
        return (target.dimension == "time" and not target.is_state) or not any(
            m.is_state or m.frame is clause.frame for m in (target, *(m for m in used if not m.per))
        )
    is_deadline = remark.link == "until" and target.dimension == "time"
    if not (remark.is_plain or is_deadline or (remark.beside_question and clause.is_state)):
        return False
    if _travels(clause) and is_currency(target.dimension) and target.is_state:  # the outing may have a price
        return remark.beside_question or any(m.order > clause.order for m in used if m.number)
    return not (remark.beside_question and remark.is_new and remark.lemma not in WORDS.keeping_states)


def _explains(board: Board, remark: Remark, used: list[Measure]) -> bool:
    """It gives the cause of a stated amount, or of the one change between two stated states."""
    stated = [m for m in used if m.number]
    is_between = len(stated) == 2 and all(m.is_state for m in stated) and not board.target.is_state
    is_cause = remark.link == "because" or (is_between and remark.link in ("after", "until"))
    return is_cause and not remark.beside_question and not _transfers(remark.description)


def _transfers(clause: Measure) -> bool:
    frame = clause.frame
    return bool(frame.agent or frame.removes or frame.adds or frame.changes)


def _travels(clause: Measure) -> bool:
    return bool(clause.frame.moves) or clause.frame.id == "travel"


def _is_journey(target: Measure) -> bool:
    return target.dimension in ("length", "time") and not target.is_state


def _tells_a_level(work: Work, remark: Remark) -> bool:
    """After "now the jar is empty" or "it is full", the count that was given no longer holds."""
    clause = remark.description
    is_told = (
        WORDS.states_of_filling.meets(work.board.words(clause.clause)[-2:])
        and clause.is_state
        and not remark.beside_question
    )
    return is_told and not any(m.per and not m.per[0].unit for m in work.used)


def _is_told_for_its_own_sake(work: Work, remark: Remark) -> bool:
    """A doubtful clause may be passed over beside an amount. A sentence of its own is there for a reason."""
    is_apart = not any(work.board.share_a_sentence(remark.description, m) for m in (*work.told, work.target))
    clause = remark.description
    sets_the_scene = any(m.verb == clause.verb and m.span > clause.span and not m.is_state for m in work.told)
    return is_apart and bool(clause.verb) and not sets_the_scene and _may_touch_an_amount(work, remark)


REMARK_GUARDS: Guards[Work, Remark] = {
    "unread_phrase": (_is_unread,),
    "unsupported_word": (_counts_one_in,),
    "order_unclear": (_picks_a_moment,),
    "negated_event": (_denies_an_amount,),
    "verb_unknown": (_likens, _tells_a_level, _is_told_for_its_own_sake, _touches_an_amount),
}

REMARK_DOUBTS: Guards[Work, Remark] = {"changes_nothing": (_may_touch_an_amount,)}
