"""Checks on the finished links. A guard only refuses, or names an assumption."""
