"""The one test of the real service. It starts a paid run, so it exists only for a user who asks for it."""

import os

from quod.forge import safe_submit
from quod.forge.runs import fetch

# Not a skip: no CI may hold a key, and CI allows no skips.
if os.environ.get("ARISTOTLE_API_KEY") and os.environ.get("QUOD_LIVE_TEST"):

    def test_a_sketch_goes_to_the_service_and_a_result_comes_back(workspace, sketch):
        safe_submit(sketch(), prover="aristotle")
        (fetched,) = fetch.fetch(workspace, wait=3600)
        assert fetched.submission.result_path, fetched.submission.note
