"""Finding proof guidance, and requests to falsify, in a sketch's English. The knowledge is in the tables."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from quod.forge.sketches.sketch import Sketch


def _pattern(text: str) -> re.Pattern[str]:
    """A space matches any run of spaces, as `~` does at a line's edge. Line breaks are only layout."""
    return re.compile(re.sub("[ ~]", r"\\s+", re.sub(r"\n\s*", "", text)), re.IGNORECASE)


_COUNT = r"(?:\s*#?\s*(?:\d+[a-z]?(?:\.\d+)*|(?<=\s)(?:[a-h]|[ivx]{1,4}|one|two|three))\b)"
_QUALIFIER = """(?:the|a|an|my|our|main|key|proof|proposed|suggested|recommended|possible|general|overall
    |high-level|alternative|primary|secondary|informal|actual|correct|useful|helpful|relevant|helper|auxiliary
    |supporting|intermediate|crucial|mathlib|lean|next|first|second|final|solution|attack)"""
# A whole heading, or all that stands before a colon.
_LABELS = _pattern(rf"""
    (?:(?!winning|optimal|mixed|pure|pairing)[\w'-]+ ){{0,3}}
        (?:strateg(?:y|ies)|(?:sub-?)?approach(?:es)?|hints?|tips?|ideas?|insights?|tactics?|tricks?|roadmap
        |outline|suggestions?|advice|fallback|game plan)(?: (?:to|that|for|of|via)\b.*)?
    |(?:{_QUALIFIER} )*(?:proofs?|plan|methods?|techniques?|tools?|argument|sketch|route|attack|steps)
    |(?:{_QUALIFIER} )*proof (?:assembly|structure|steps?|attempt|overview|skeleton|direction|path|targets?
        |(?:by|via|of|using) .*)
    |(?:sketch|plan|line|method|structure) of (?:the |a )?(?:proof|attack|argument)
    |(?:{_QUALIFIER} )+(?:lemmas?|lemmata|steps?|reduction)|lemmas? (?:needed|to use)
    |(?:the )?key(?! (?:definition|word|ref|term))(?: [\w-]+){{0,2}}|primary|secondary|what to prove
    |how to (?:prove|proceed|attack|solve|start)\b.*|recommend(?:ed|ation)|suggested
    |base case|induct(?:ive|ion) (?:step|hypothesis)|try|use
""")
_OPENINGS = _pattern(rf"""
    (?:approach|fallback|strategy|hint|(?:sub-?)?lemma|sub-?(?:goal|claim)){_COUNT}\s*(?:[:.)(—–-]|$)
    |(?-i:APPROACH|FALLBACK){_COUNT}|(?:approach|fallback)\s*[1-9]\b
""")
_HEADING_STARTS = _pattern(
    r"(?:lemma\s*\d|key lemma|main proof|proof (?:strategy|outline|assembly)|proposed (?:strategy|approach))"
)
_STEP = _pattern(rf"(?:step|stage|phase){_COUNT}\s*(?:[:.)(—–-]|$|is to\b)")
_BANNER = _pattern(r"={3,}.*\b(?:proof|what to prove|approach)")

_TOOL = r"""(?:theorem|lemma|inequality|method|sieve|induction|descent|argument|identity|formula|estimates?
    |principle|pigeonhole|reciprocity|criterion|cases|contradiction|technique|analysis|parity|trick|bounds?
    |congruences|valuations?|generating functions?|arcs|symmetry|(?-i:CRT|PNT|LTE))"""
_LEAD = r"""(?:(?:first|firstly|then|next|now|finally|so|just|simply|please|maybe|perhaps|instead|also
    |alternatively|to (?:prove|show|see|do|settle|disprove|refute) [^,]{1,60}),? ){0,3}"""
_ASKED = r"""(?:(?:to|and) )?
    (?:falsify|disprov|refut|test|prove|settle|decide|resolve|find(?:ing)? an? (?:\w+ )?counter)"""
_PROVE = r"(?:prove|show|establish|disprove|refute|falsify|settle|solve|attack|verify|close|discharge)"

# Each row is searched for in one sentence. Reports of what others did are exempt: see `_HISTORY`.
_SENTENCES = {
    "an instruction on how to prove it": _pattern(rf"""
        ^{_LEAD}(?:we )?(?:
            use (?!of\b|each|every|at (?:most|least)|exactly|only|no\b
                |the (?:\w+ )?(?:notation|convention|defin))
                (?!.*\b(?:to (?:denote|mean|colou?r|represent|stand|refer)|for the (?:number|set))\b)
            |try (?!{_ASKED})|(?:induct|argue|invoke|exploit|mimic|imitate|adapt|deduce|rewrite)\b
            |conclude (?:by|that|with|using|from)|proceed (?:by|via|as in)|case[- ]split
            |(?:show|prove|establish) first\b|(?:start|begin) with the (?:\w+ )?case\b
            |(?:assume|suppose) (?:that )?(?:there is )?a counter|think of\b|prove the contrapositive
            |(?:start from|expand)\b.*\b(?:postulate|compare|{_TOOL})\b
            |(?:search|scan|check|treat)\b.*\bfirst(?:[,.]|$)
            |(?:start|begin) by (?:prov|show|bound|reduc|assum|consider|check|establish)
            |work (?:mod|modulo|locally)\b|reduce (?:it |this |the \w+ )?(?:to (?:the|a|show|prov)|mod)
            |(?:consider|think about) (?:using|applying|working|reducing)
            |(?:take|consider|pick|choose) a (?:minimal|smallest|least) counter
            |(?:apply|combine|split|bound|expand|substitute|follow|derive|obtain|get|finish|run|factor
                |look at|estimate)\b.*\b{_TOOL}\b
            |apply (?-i:[A-Z][a-zà-ž]{{2}})
            |(?:assume|suppose),? (?:for (?:a |the sake of )?contra|towards?|by way of|to the contrary
                |not[.,;]|otherwise))
        |\b{_PROVE} (?:it|this|that|the (?:\w+ )?(?:claim|conjecture|statement|theorem|bound|result))~
            (?:by|via|using|through|with)\b
        |^{_LEAD}{_PROVE}\b.*\b(?:by|via|using) (?:\S+ ){{0,3}}
            (?:induction|contradiction|descent|method|sieve|argument|theorem|lemma)\b
        |^to (?:prove|show|see|settle|disprove|refute) (?:this|it|the \w+),
        |\b(?:and|then) (?:induct\b|invoke\b|(?:use|apply) (?:\S+ ){{0,4}}{_TOOL}\b)
        |\bfirst,? (?:show|prove|establish|reduce)\b
        |\b{_PROVE}\b.*\bthen (?:show|prove|use|apply|deduce|conclude)\b
    """),
    "advice on how to prove it": _pattern(rf"""
        \b(?:one|we|you|the prover|a proof|the proof|aristotle)~
            (?:could|should|might|may|ought to|will|would|must)~
            (?:probably |perhaps |first |then |also |want to |need to )*
            (?:try (?!{_ASKED})|use|apply|start|begin|reduce|argue|induct|proceed|combine|exploit
                |go (?:by|through|via))
        |\b(?:one|we|you) can (?:prove|show|attack|settle) (?:it|this)\b
        |\b(?:I|we) (?:suggest|recommend|propose to|would (?:try|start|use))\b
        |\bit (?:suffices|would suffice|is (?:enough|sufficient)) to~
            (?:show|prove|check|bound|treat|consider|verify|establish)
        |\b(?:may|might|could|would|should|will) (?:help|(?:be|prove|find .{{1,60}}) (?:useful|helpful))\b
        |\b{_TOOL} (?:is|are|seems?) (?:\w+ )?(?:useful|helpful|relevant|promising|the key)\b
        |\b(?:our|my) (?:approach|strategy|plan|idea) is\b|\bthe way to go\b|\bcan be avoided by\b
        |\bthe (?:key|main|crucial|basic|rough) (?:idea|step|insight|observation|trick|lemma|tool)~
            (?:is|will|would)\b
        |\bthe (?:key|idea|trick|plan|approach|crux|way forward) (?:here )?(?:is|would be)\b
        |\bthe strategy is to\b|\b(?:one|another|an) (?:approach|idea) (?:is|would be)\b
        |\b(?:may|might|would|should) be (?:easiest|easier|simplest|best|wise) to\b
        |\b(?:likely|probably|presumably) (?:be )?(?:needed|required|suffices?|works?|do\b)
        |\b(?:should|could|might) be (?:used|applied|tried)\b
        |\b(?:promising|natural|plausible|suggested|recommended|likely|right|best|good|possible)~
            (?:approach|route|tactic|attack|line of attack|way (?:in|to (?:prove|start|attack)))\b
        |\b(?:should|ought to|might|may|would|could|will) (?:probably |likely |then )?
            (?:work\b|do it|do the job|follow (?:from|by)\b(?!.*\b(?:conjecture|hypothesis))|yield to
                |(?:close|settle|finish|prove|construct) (?:it|this|the))
        |\b{_TOOL} (?:should|ought to|might|may|could) (?:suffice|give|help|yield|apply|be useful)
        |\b(?:can|could|should|might|may|is to|are to) be~
            (?:proved|proven|shown|attacked|approached|settled|treated|handled)~
            (?:by|via|using|with|through)\b
        |\b(?:follows|true)\b.{{0,30}}\b(?:from|by|via) (?:an?|the standard) (?:\S+ ){{0,3}}
            (?:argument|pigeonhole|identity)\b
        |\breduces to a finite (?:check|computation)|\b(?:sorry|sorries|holes?) using\b
        |\bprovable (?:by|via|using)\b
        |\bthe (?:proof|descent|induction|argument) (?:goes|proceeds|uses|is by|follows|runs)\b
        |\bby (?:strong |double |structural |complete )?induction\b
        |\b(?:derive|reach|get|obtain) a contradiction (?:by|via|using)
    """),
    "a Lean tactic to use": _pattern(r"""
        \b(?:native_decide|norm_num|n?linarith|interval_cases|fin_cases|aesop|simp_all|field_simp|by_contra)\b
        |\b(?:by|via|with|using) `?(?:omega|simp|decide|grind)`?(?:[.,;]|$| tactic)
    """),
}
_HISTORY = _pattern(r"""
    \b(?:(?<!be\s)(?:proved|proven|shown|settled|verified|checked|solved|established|computed)|showed|closed
        |define[sd]?|constructed|generated|dispatched|handled|known|used|failed|was|were|has been|have been)\b
""")
_METHODS = _pattern(r"""
    \b(?:induction (?:on|over)|(?:by|a) contradiction|pigeonhole|infinite descent|minimal counterexample
        |(?:circle|polynomial|probabilistic|moment|container|discharging|sieve|entropy) methods?
        |(?:large|selberg|brun)(?:'s)? sieve|(?:major|minor) arcs|double counting|lifting the exponent
        |(?:counting|sieve|parity|compactness|descent|density|averaging|greedy) argument
        |case analysis|vieta jumping|local lemma|regularity lemma|linear forms in log\w*)\b
""")
_SETBACK = _pattern(r"\b(?:no|not|cannot|never|fails?|only|resists?|barrier|best|gives?|yields?|\d{4})\b")
_PROOF_STEP = _pattern(rf"""{_LEAD}(?:show|prove|establish|reduce|bound|conclude|derive|combine|verify
    |check|observe|note that|sum over|estimate)\b""")
_PROOF_WORD = _pattern(rf"\b(?:show|prove|conclude|suppose|assume|hence|reduce|factor|compare|{_TOOL})\b")

_FALSIFY = _pattern(r"""
    (?:^|[,:;—–]\s*|\b(?:please|to|or|and|by|you|we|must|should) )
    (?<!\bhard\sto\s)(?<!\battempts\sto\s)(?:
        (?:falsify|disprove|refute)\b|negate (?:the|this|it)\b
        |test (?:the (?:\w+ )?(?:claim|conjecture|statement)|this|it|whether|if)\b
        |(?:find(?:ing)?|exhibit|give|produce|construct|seek|want|provide|(?:search|look) for)~
            (?:an? |any |the )?
            (?:\w+ ){0,2}counter-?\s?examples?\b)
    |^(?:falsification|disproof|counter-?example (?:search|hunt|wanted))\b(?: (?:test|request|attempt))?
        \s*(?:[:—–.]|$|of\b)
    |\bis (?:this|it|that|the) (?:\w+ )?(?:really |actually |even )?(?:true|false|real)(?: or \w+)?\s*\?
    |\b(?:is there|does there exist) an? counter-?example\b
    |^(?:show|prove) that (?:this|it|the (?:claim|conjecture|statement)) is false\b
""")
_DENIAL = _pattern(r"\b(?:no ?one|nobody|not|never|unable|failed|yet to|disproved|refuted)\b")

_NEW_CLAUSE = re.compile(r"\b(?:but|so|however|yet|although)\b", re.IGNORECASE)
_MARKERS = re.compile(r"^(?:[\s#>*_=•·+-]|\[(?=[A-Za-z]{3})|\((?=[A-Za-z]{3}))*")
_NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})[.)]\s+")
_FIELD_LABEL = re.compile(r"^[^:]*:")
_SENTENCE_END = re.compile(r"(?<=[.?!;])(?<!\bn!)\s+|\s[(\[](?=[A-Za-z ]{3,30}:)")


@dataclass(frozen=True)
class Guidance:
    line: int
    what: str
    text: str


@dataclass(frozen=True)
class _Passage:
    """A line, or one sentence with the line it starts on, without its bullets and emphasis."""

    line: int
    text: str
    numbered: bool = False


def find_guidance(sketch: Sketch) -> Guidance | None:
    return min(_all_guidance(sketch), key=lambda found: found.line, default=None)


def asks_to_falsify(sketch: Sketch) -> bool:
    for sentence in _sentences(sketch):
        asked = _FALSIFY.search(sentence.text)
        before = re.split("[,:;—]", sentence.text[: asked.start() + 1])[-1] if asked else ""
        if asked and not _DENIAL.search(before):
            return True
    return False


def _all_guidance(sketch: Sketch) -> Iterator[Guidance]:
    for number, raw, is_field in _english(sketch):
        text = _bare(raw)
        bold = re.match(r"[\s>+-]*(\*\*|__)(.+?)\1", raw)
        labels = [] if is_field else [text, _bare(bold[2]) if bold else ""]
        is_heading = raw.lstrip().startswith(("#", "=", "*", "_")) or not text[:1].islower()
        marked = raw.lstrip().startswith(("#", "**")) and not is_field and _HEADING_STARTS.match(text)
        if marked or _BANNER.match(raw.strip()) or (is_heading and any(map(_is_label, labels))):
            yield Guidance(number, "a heading for a proof", text)
        elif not is_field and (_OPENINGS.match(text) or _opens_with_label(text)):
            yield Guidance(number, "a label for a proof or a hint", text)
        elif _STEP.match(text) and (_PROOF_WORD.search(text) or text.isupper() or text.startswith("STEP")):
            yield Guidance(number, "a numbered proof step", text)
    for sentence in _sentences(sketch):
        if _names_a_method(sentence.text):
            yield Guidance(sentence.line, "a method of proof", sentence.text)
        rest = sentence.text.partition(":")[2]
        if ":" in sentence.text and _opens_with_label(sentence.text):
            yield Guidance(sentence.line, "a label for a proof or a hint", sentence.text)
        if sentence.numbered and _PROOF_STEP.match(sentence.text):
            yield Guidance(sentence.line, "a numbered proof step", sentence.text)
        for what, pattern in _SENTENCES.items():
            for text in (sentence.text, rest.strip()):
                found = pattern.search(text)
                if found and not _HISTORY.search(_NEW_CLAUSE.split(text[: found.start()])[-1]):
                    yield Guidance(sentence.line, what, sentence.text)


def _names_a_method(sentence: str) -> bool:
    """A conjecture has no need to name one, except to say what was done or what does not work."""
    return bool(_METHODS.search(sentence)) and not (_HISTORY.search(sentence) or _SETBACK.search(sentence))


def _opens_with_label(text: str) -> bool:
    label, *rest = re.split(r":|\.(?:\s|$)|\s[—–-]\s", text, maxsplit=1)
    # "Proof sketch." is a label, but "The ratios approach 0." is a sentence.
    is_sentence = text[len(label) :].startswith(".") and not re.match(
        r"Proof|PROOF|Sketch|Hint|Strategy", label
    )
    return bool(rest) and _is_label(label) and not is_sentence


def _is_label(text: str) -> bool:
    text = re.sub(rf"{_COUNT}?\s*(?:\(.*\))?[\s:\]]*$", "", text[:120], flags=re.IGNORECASE)
    return bool(_LABELS.fullmatch(text))


def _english(sketch: Sketch) -> Iterator[tuple[int, str, bool]]:
    """Each line's English (prose, a field's value or a Lean comment) with look-alike characters folded."""
    for line in sketch.lines:
        text = line.comment if line.kind == "lean" else line.text
        if not text.isascii():
            text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
        is_field = line.kind == "field"
        yield line.number, _FIELD_LABEL.sub("", text) if is_field else text, is_field


def _bare(text: str) -> str:
    text = _MARKERS.sub("", text.replace("**", "").replace("__", ""))
    numbered = _NUMBERED.match(text)
    return re.sub(r"[*_](?=:)", "", text[numbered.end() if numbered else 0 :]).rstrip(" \t#*_=-")


def _sentences(sketch: Sketch) -> Iterator[_Passage]:
    paragraph: list[_Passage] = []
    for number, raw, is_field in [*_english(sketch), (0, "", False)]:
        text = _bare(raw)
        numbered = bool(_NUMBERED.match(_MARKERS.sub("", raw)))
        # A line goes on with the sentence before it unless something marks a new start.
        wrapped = bool(paragraph) and len(paragraph[-1].text) > 55 and paragraph[-1].text[-1].isalpha()
        is_item = numbered or raw.lstrip()[:2] in ("- ", "* ")
        fresh = is_field or is_item or not text or (text[0].isupper() and not wrapped)
        if fresh and paragraph:
            yield from _split(paragraph)
            paragraph = []
        if text:
            paragraph.append(_Passage(number, text, numbered))


def _split(paragraph: list[_Passage]) -> Iterator[_Passage]:
    whole = " ".join(part.text for part in paragraph)
    line_at = [part.line for part in paragraph for _ in range(len(part.text) + 1)]
    start = 0
    for end in [*(mark.end() for mark in _SENTENCE_END.finditer(whole)), len(whole)]:
        if text := _bare(whole[start:end]):
            yield _Passage(line_at[start], text, paragraph[0].numbered and start == 0)
        start = end
