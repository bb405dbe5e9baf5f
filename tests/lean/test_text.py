"""What needs no Lean: the scan, archives, and finding a result's files."""

import gzip
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lean.lean_files import tar, write

from quod.errors import InputError
from quod.lean import blank_comments, is_archive, read_sources, scan, unpack


@pytest.mark.parametrize(
    ("text", "holes"),
    [
        ("-- sorry\n/- a /- sorry -/ sorry -/ /-- sorry -/", 0),
        ('def s := "sorry \\" sorry" ++ r#"a " sorry"#', 0),
        ("theorem no_sorry : «sorry x» := h.sorry sorry'", 0),
        ('def s := "/-"\ntheorem t : p := sorry', 1),
        ("def c := '\"'\ntheorem t : p := by admit", 1),
        ("theorem t (h' : p) (h'' : q) : r := ⟨sorry, sorryAx _ false⟩", 2),
        ("theorem t (start stop : Nat) : p := by\n  stop\n  omega", 1),
        ("/- never closed sorry", 0),
    ],
)
def test_holes(text, holes):
    assert scan(text).holes == holes


def test_the_scan_names_things_in_full():
    seen = scan(
        "module\npublic import A.B -- import C\nnamespace N\nsection\nprivate axiom a : p\nend\n"
        "@[simp] lemma one (n := 1) :\n  let m := n; m = n := by native_decide\n"
        "end N\ntheorem\n  two : q := sorry"
    )
    assert (seen.imports, seen.axioms, seen.native_decide) == (("A.B",), ("N.a",), 1)
    assert [(one.name, one.statement, one.line, one.holes) for one in seen.theorems] == [
        ("N.one", "(n := 1) : let m := n; m = n", 7, 0),
        ("two", ": q", 10, 1),
    ]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["/-", "-/", "--", '"', "\\", "\n", "'", "r#", "«", "theorem ", "x", " :="])))
def test_blanking_keeps_every_offset_and_line(pieces):
    text = "".join(pieces)
    assert all(
        new == old or (new == " " and old != "\n")
        for old, new in zip(text, blank_comments(text), strict=True)
    )
    assert scan(text).holes == 0


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz", "zip"])
def test_an_archive_is_known_by_its_content(tmp_path, mode):
    files = {
        "p/lakefile.toml": "",
        "p/A/B.lean": "-- b",
        "p/.lake/C.lean": "",
        "p/A/._B.lean": "\0",
        "p/x.md": "",
    }
    path = tmp_path / "result.lean"
    if mode == "zip":
        with zipfile.ZipFile(path, "w") as zipped:
            for name, text in files.items():
                zipped.writestr(name, text)
    else:
        tar(path, files, mode)
    assert is_archive(path)
    assert read_sources(path) == {"A/B.lean": "-- b"}


def test_a_lone_compressed_file(tmp_path):
    (tmp_path / "r.gz").write_bytes(gzip.compress(b"-- text"))
    assert read_sources(tmp_path / "r.gz") == {"Result.lean": "-- text"}


def test_nothing_lands_outside_the_folder(tmp_path):
    outside = tmp_path / "outside.lean"
    for name in ("../outside.lean", str(outside), "a\\..\\..\\outside.lean"):
        with pytest.raises(InputError, match="points outside"):
            unpack(tar(tmp_path / "a.tar", {name: "x"}), tmp_path / "out")
    assert not outside.exists()


def test_links_are_left_out(tmp_path):
    write(tmp_path, {"private.txt": "mine"})
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for name, kind in (("Soft.lean", tarfile.SYMTYPE), ("Hard.lean", tarfile.LNKTYPE)):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = kind, str(tmp_path / "private.txt")
            archive.addfile(link)
    assert unpack(tmp_path / "a.tar", tmp_path / "out") == ()


def test_limits_and_damage(tmp_path):
    archive = tar(tmp_path / "a.tgz", {f"{n}.lean": f"{n}" * 1000 for n in range(5)})
    with pytest.raises(InputError, match="more than 4,999 bytes"):
        unpack(archive, tmp_path / "out", max_bytes=4999)
    with pytest.raises(InputError, match="more than 4 entries"):
        unpack(archive, tmp_path / "out", max_entries=4)
    assert len(unpack(archive, tmp_path / "out", max_bytes=5000, max_entries=5)) == 5
    archive.write_bytes(archive.read_bytes()[:-20])
    with pytest.raises(InputError, match="cannot be unpacked"):
        read_sources(archive)


def test_text_as_windows_saves_it(tmp_path):
    path = tmp_path / "r.lean"
    path.write_bytes("a\r\nb".encode("utf-8-sig"))
    assert read_sources(path) == {"r.lean": "a\nb"}
    path.write_bytes("a".encode("utf-16"))
    with pytest.raises(InputError, match="save it as UTF-8"):
        read_sources(path)
