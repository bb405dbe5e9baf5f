"""Small helpers for writing Lean files and projects in tests."""

import io
import tarfile

from quod.lean import Challenge, audit

COMMUTES = "theorem target (a b : Nat) : a + b = b + a := by\n  "
FALSE_CLAIM = "theorem target (n : Nat) : n * n ≠ n + 6 := by\n  "


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def tar(path, files, mode="w:gz"):
    with tarfile.open(path, mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


def audit_text(folder, result, challenge, **options):
    asked = Challenge(challenge) if isinstance(challenge, str) else challenge
    return audit(write(folder, {"result.lean": result}) / "result.lean", asked, **options)
