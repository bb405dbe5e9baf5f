"""What the agent of a /grasp run needs for its next move. It may name a hidden edge."""

from typing import Any

from quod.dialogue.grasp.routing import RULES
from quod.dialogue.grasp.state import READING, SURVEYING, GraspState, Kind

_WORDING: dict[Kind, str] = {
    "pick": "offer up to three `entries`, each with its `probe`",
    "no_gap": "say why nothing needs checking",
    "start": "ask which aspect to check first",
    "coverage": "ask what else to check, or whether they are done",
    "probe": "ask about the aspect",
    "edge": "put in `text` alone an everyday scenario that does not name the edge",
    "cue": "put in `text` alone a hint that does not name the edge",
    "reveal": "ask them to apply the edge, which is shown with your quote",
    "conflict": "ask how the two statements fit",
    "resolve": "say in `context` why the quote settles it, and ask them to apply it",
    "why": "ask for their reasoning, and keep your objection back",
}
_AT_DEPTH = {"medium": ", with a `scenario`", "heavy": ", in two or more `steps`"}
_GOES_WITH = {"stands": " with `quote` and `correction`", "settled": " with `quote`"}


def outline(state: GraspState) -> dict[str, Any]:
    def standing(name: str) -> str:
        return "offered" if name not in state.tasks else "open" if name in state.open else "closed"

    question = state.question
    about = (question.edge and question.edge.description) or (question.aspect and question.aspect.name)
    return {name: standing(name) for name in state.entries} | {
        "task": state.current and state.task.entry.label,
        "question": f"{question.kind}: {about}" if about else question.kind,
    }


def advice(state: GraspState) -> str:
    question = state.question
    if state.phase == SURVEYING:
        task = state.task
        known = task.detected or task.candidates or task.asked_edges
        return "a survey (empty if nothing changed)" if known else "a survey of the task's aspects and edges"
    if state.phase == READING:
        fields = [
            f"`{rule.when}`{_GOES_WITH.get(rule.when, '')}" for rule in RULES[question.kind] if rule.when
        ]
        fields += ["`applied`"] if question.kind == "probe" and question.corrected else []
        miss = " (a miss needs a `quote`)" if question.kind in ("edge", "cue") else ""
        read = f"a read with whichever holds of {', '.join(fields)} or a `verdict`{miss}"
        return f"{read}; then, except after a question, a survey"
    how = _WORDING[question.kind]
    if question.kind == "probe" and question.aspect:
        how += _AT_DEPTH.get(state.start.depth or "", "") + (", with `choices`" * question.aspect.has_choices)
    if question.intent:
        how += f", one of them with the intent {question.intent}"
    return f"an ask at {question.kind}: {how}"
