"""What both readers share: what surrounds a problem, tokens, numerals and word forms.

It holds no kinds, senses or verb classes. An error here is one that agreement cannot catch, so what may be
read in two ways becomes a token with no value, which stops the reading.
"""

from quod.solver.text.dressing import Undressed, undress
from quod.solver.text.forms import Form, Inflection, Part, forms, lemmas, plural, possible_verbs, singular
from quod.solver.text.numerals import Kind
from quod.solver.text.tokens import Sentence, Token, sentences

__all__ = [
    "Form",
    "Inflection",
    "Kind",
    "Part",
    "Sentence",
    "Token",
    "Undressed",
    "forms",
    "lemmas",
    "plural",
    "possible_verbs",
    "sentences",
    "singular",
    "undress",
]
