"""/gap, /inquire and /grasp: three state machines without I/O, and the event log they share.

Nothing is imported here, so that `quod.dialogue.index` can be read without loading the schemas.
"""
