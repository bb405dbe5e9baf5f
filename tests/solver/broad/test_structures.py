"""Three problem structures that must survive changes of names, nouns, numbers and verb."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st
from readers import broad_alone

from quod.solver import catalog, pipeline

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
names = st.sampled_from(["Marisol", "Tobias", "Ingrid", "Kwame", "Priya", "Zorblat"])
proper_fractions = st.fractions(Fraction(1, 9), Fraction(8, 9), max_denominator=9)
percents = st.sampled_from(range(10, 100, 10))


@seeded
@given(
    name=names,
    thing=st.sampled_from(["lake", "valley", "kiln", "greenhouse", "cellar"]),
    verb=st.sampled_from(["decrease", "drop", "fall"]),
    delay=st.sampled_from(["one day", "two hours", "15 minutes"]),
    scale=proper_fractions,
    start=st.integers(20, 900),
)
def test_a_fall_to_a_fraction_asked_as_the_fall(name, thing, verb, delay, scale, start):
    story = (
        f"In {delay}, {name} {thing}'s temperature will {verb} {{}} {scale} of its temperature."
        f" If the current temperature of the {thing} is {start} degrees, what will the temperature {verb} by?"
    )
    to, by = broad_alone(story.format("to")), broad_alone(story.format("by"))
    assert (to.status, to.answer, to.unit) == ("verified", start - scale * start, "degree"), to.blockers
    assert by.answer == scale * start, by.blockers


@seeded
@given(
    place=st.sampled_from(["club", "camp", "choir", "village"]),
    people=st.sampled_from(
        [("children", "girls", "boys"), ("members", "women", "men"), ("people", "adults", "children")]
    ),
    things=st.sampled_from(["cats", "bicycles", "kites", "telescopes"]),
    verbs=st.sampled_from([("have", "own"), ("own", "have"), ("have", "have"), ("own", "possess")]),
    whole=st.integers(1, 40).map(lambda n: 20 * n),
    first=percents,
    second=percents,
)
def test_two_halves_each_with_its_own_percentage(place, people, things, verbs, whole, first, second):
    (everyone, these, those), (told, asked) = people, verbs
    solution = broad_alone(
        f"A {place} has {whole} {everyone}. Half of the {everyone} are {these}, the other half are {those}."
        f" {first}% of the {these} {told} {things} at home"
        f" and {second}% of the {those} {told} {things} at home."
        f" How many {everyone} {asked} {things}?"
    )
    assert (solution.status, solution.answer) == ("verified", whole * (first + second) // 200), (
        solution.blockers
    )


@st.composite
def unknown_wholes(draw):
    """Two halves of an unstated whole each lose a part, and only what is left is counted."""
    holder = draw(st.sampled_from(["tray", "bag", "tin", "basket"]))
    things = draw(st.sampled_from(["muffins", "cookies", "buns", "pastries"]))
    filling = draw(st.sampled_from(["raisins", "seeds", "berries"]))
    verb = draw(st.sampled_from(["eat", "take", "consume"]))
    whole, percent = 20 * draw(st.integers(1, 30)), draw(percents)
    left = whole * (100 - percent) // 200 + whole // 4
    return whole, (
        f"{draw(names)} brings a {holder} of {things} to work. Half have {filling} and half do not."
        f" The guests {verb} {percent}% of the ones with {filling}"
        f" and {verb} half of the ones without {filling}."
        f" If there are {left} {things} left, how many {things} were in the {holder}?"
    )


@seeded
@given(unknown_wholes())
def test_only_the_inverse_partition_finds_the_whole(problem):
    whole, text = problem
    solution = broad_alone(text)
    assert (solution.status, solution.answer) == ("verified", whole), solution.blockers

    equations = pipeline.examine(text, catalog.load(), alone="broad").reading.typed.equations
    used = {equation.construction for equation in equations}
    assert "part_whole.inverse_partition" in used and "part_whole.partition" not in used
