"""One verdict a student. In data/lab, the log of student 1 is sound, and the others have faults."""

import csv
import io
from pathlib import Path
from zipfile import ZipFile

import pytest

import elevens
from elevens import Text

DATA = Path(__file__).parents[2] / "data"
SOUND, FAULTY = ((DATA / "lab" / f"student-{number}.txt").read_bytes() for number in (1, 3))
LIKELY, UNLIKELY = (b"Games won: %d\nGames played: 10000\n" % won for won in (1070, 20))


def zipped(files):
    with ZipFile(archive := io.BytesIO(), "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return archive.getvalue()


def findings(work, game=None):
    report = elevens.class_report(elevens.hand_ins(work, game), game)
    return {student.name: student.finding for student in report.students}


@pytest.mark.parametrize(
    "pattern",
    [
        "{who}/{kind}.txt",
        "period 3/{kind}s/{who}.txt",
        "{who}-{kind}.txt",
        "Elevens_{kind}_{who}.out",
    ],
)
def test_counts_and_logs_make_one_verdict(pattern):
    work = {"ann": (LIKELY, SOUND), "bob": (LIKELY, FAULTY), "cy": (UNLIKELY, SOUND)}
    files = {
        pattern.format(who=who, kind=kind): content
        for who, both in work.items()
        for kind, content in zip(("count", "log"), both, strict=True)
    }
    files |= {"__MACOSX/ann.txt": b"\0", "x/Deck.java": b"class Deck {}"}
    wanted = {"ann": "sound", "bob": "faulty", "cy": "doubted"}
    assert findings(Text(zipped(files), "class.zip")) == wanted
    assert findings([Text(content, name) for name, content in files.items()]) == wanted


def test_a_row_of_a_table_joins_the_log_of_that_name():
    table = Text(b'Name,Wins,Games\n"Lee, Bob",107,1000\nAnn,107,1000\nAnn,0,1000\n', "marks.csv")
    assert findings([table, Text(FAULTY, "bob_lee.txt")]) == {
        "Ann, line 3": "sound",
        "Ann, line 4": "doubted",
        "Lee, Bob": "faulty",
    }


def test_students_of_one_name_in_two_folders_stay_apart():
    work = [Text(SOUND, "all/period 1/ann.txt"), Text(FAULTY, "all/period 2/ann.txt")]
    assert findings(work) == {"period 1/ann": "sound", "period 2/ann": "faulty"}


def test_the_wrong_game_blames_nobody_whose_log_shows_another():
    work = [Text(LIKELY, "ann/count.txt"), Text(SOUND, "ann/log.txt")]
    assert findings(work, "thirteens") == {"ann": "unread"}


def test_a_bad_file_in_an_archive_costs_no_other():
    inner = zipped({"log.txt": FAULTY})
    files = {"ann.txt": SOUND, "bob.zip": inner, "cy.zip": inner[:40], "di.txt": b"Sorry!"}
    archive = Text(zipped(files), "class.zip")
    assert findings(archive) == {"ann": "sound", "bob": "faulty", "cy": "unread", "di": "unread"}
    assert elevens.is_log(archive) and not elevens.is_log(Text(zipped({"deal.txt": "12"})))
    faulty = {game.source for game in elevens.check_logs(archive) if game.faults}
    assert faulty == {"class.zip/bob.zip/log.txt"}


def test_an_archive_inside_itself_again_and_again_is_refused():
    content = SOUND
    for _ in range(5):
        content = zipped({"ann.zip": content})
    (only,) = elevens.hand_ins(Text(content, "class.zip"))
    assert "unpack it" in only.error


def test_a_mark_book_has_a_row_for_each_student(cli, tmp_path):
    work = {"ann.txt": LIKELY, "=bob.txt": UNLIKELY, "cy.txt": FAULTY, "di.txt": b"hello"}
    (tmp_path / "class.zip").write_bytes(zipped(work))
    for _ in range(2):  # the second run replaces the first's table
        done = cli("check", tmp_path / "class.zip", "--summary", "-o", tmp_path / "marks.csv")
        assert done.status == 1
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [(row["name"], row["finding"], row["observed_won"]) for row in rows[:2]] == [
        ("'=bob", "doubted", "20"),
        ("ann", "sound", "1070"),
    ]
    assert [row["finding"] for row in rows[2:]] == ["faulty", "unread"]
    assert "is illegal" in rows[2]["first_fault"]
    assert "4 students" in done.out
