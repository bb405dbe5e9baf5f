"""Two descriptions match, contrast, or are unclear. Contrast needs the slot filled on both sides."""

from quod.solver.broad.linking.matching.disjointness import differ, disjoint
from quod.solver.broad.linking.matching.events import agent_fit, verb_fit
from quod.solver.broad.linking.matching.kinds import Fit, KindMatcher
from quod.solver.broad.linking.matching.slots import SlotMatch
from quod.solver.broad.reading.descriptions import Measure


class Matcher(KindMatcher):
    """Compares whole descriptions: `want` is the one looked for, `have` the one on offer."""

    def fit(self, want: Measure, have: Measure) -> Fit:
        """A contrast rests on none of the assumptions that its other slots needed."""
        assumed = dict(self.assumed)
        fit = self.quantity(want, have)
        for test in (self.agent, self.verb, self.slots):
            if fit is not Fit.CONTRAST:
                fit = min(fit, test(want, have))
        if fit is Fit.CONTRAST:
            self.restore(assumed)
        return fit

    def agent(self, want: Measure, have: Measure) -> Fit:
        return agent_fit(self, want, have)

    def verb(self, want: Measure, have: Measure) -> Fit:
        return verb_fit(self, want, have)

    def slots(self, want: Measure, have: Measure, ignore: tuple[str, ...] = ()) -> Fit:
        """May record an assumption, where a slot is taken as the setting of the whole story."""
        fits = [SlotMatch(self, role, want, have).fit() for role in want.slots if role not in ignore]
        return min(fits, default=Fit.MATCH)

    def differ(self, one: Measure, other: Measure) -> bool:
        """Whether some slot is filled on both sides, and differently."""
        return differ(self, one, other)

    def disjoint(self, earlier: Measure, later: Measure) -> bool:
        """Whether nothing is counted by both. Refuses where the later one may be a comparison or a plan."""
        return disjoint(self, earlier, later)
