"""Reviewed learning: refusals suggest catalog rows, a review tries them, and only a person accepts one."""
