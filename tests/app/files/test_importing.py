"""An import gives way only to its own source, and a damaged one can be found and removed."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pommel
from pommel.catalog.files import File
from tests.support.shell import json_of, refusal_of, text_of

FOLDER = Path("home/imports/celesia")


def sheet(path, *weapons):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("name,damage\n" + "".join(f"Zz{each},1d6\n" for each in weapons))
    return path


def own():
    return sorted(each["name"][2:] for each in json_of("weapons celesia")["weapons"] if each["name"][:2] == "Zz")


def listed():
    return [each.name for each in pommel.imports("celesia").imports]


@pytest.mark.parametrize("second", ["b/weapons.csv", "b/WEAPONS.csv"])
def test_two_files_of_one_name_both_stay_and_each_replaces_only_itself(second):
    text_of(f"import celesia {sheet('a/weapons.csv', 'a')}")
    assert "weapons.csv is an earlier import, and stays" in text_of(f"import celesia {sheet(second, 'b')}")
    assert own() == ["a", "b"]
    again = json_of(f"import celesia ./{sheet(second, 'c')}")
    assert (again["name"], again["replaced"], own()) == (f"{second[2:]} (2)", True, ["a", "c"])
    text_of(f"import celesia --remove {second}")
    assert "no one import" in refusal_of(f"import celesia --remove {second}")
    assert own() == ["a"]


def test_a_name_replaces_whatever_the_source_and_a_named_import_outlasts_its_file():
    text_of(f"import celesia {sheet('a.csv', 'a')} --name mine")
    text_of(f"import celesia {sheet('b.csv', 'b')} --name MINE")
    text_of(f"import celesia {sheet('b.csv', 'c')}")
    assert own() == ["b", "c"]


def test_several_files_give_way_only_when_all_are_read_again():
    text_of(f"import celesia {sheet('a.csv', 'a')} {sheet('b.csv', 'b')}")
    text_of(f"import celesia {sheet('b.csv', 'c')} a.csv")
    assert (own(), listed()) == (["a", "c"], ["a.csv"])
    text_of("import celesia a.csv")
    assert own() == ["a", "c"]


def test_folders_of_one_name_both_stay():
    for parent in "a", "b":
        Path(parent).mkdir()
        sheet(f"{parent}/book/w.csv", parent)
        text_of(f"import celesia {parent}/book/")
    assert (own(), listed()) == (["a", "b"], ["book", "book (2)"])


def upload(weapon):
    return pommel.import_files("celesia", File("pasted", f"name,damage\nZz{weapon},1d6\n".encode()))


def test_an_upload_replaces_only_an_identical_one():
    assert [upload(each).name for each in "abb"] == ["pasted", "pasted (2)", "pasted (2)"]


def test_imports_at_once_all_stay():
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(upload, "abcdef"))
    assert own() == list("abcdef")


def test_an_import_that_records_no_source_is_not_lost():
    text_of(f"import celesia {sheet('w.csv', 'a')}")
    [path] = FOLDER.iterdir()
    path.write_text(json.dumps({key: value for key, value in json.loads(path.read_text()).items() if key != "sources"}))
    text_of(f"import celesia {sheet('w.csv', 'b')}")
    assert own() == ["a", "b"]


@pytest.mark.parametrize("left", [0, 15, 70, -5])
@pytest.mark.parametrize("by_first_name", [True, False])
def test_a_damaged_import_is_named_and_can_be_removed(left, by_first_name):
    text_of(f"import celesia {sheet('bad.csv', 'a')}")
    [path] = FOLDER.iterdir()
    path.write_bytes(path.read_bytes()[:left])
    name = path.name if left in (0, 15) else "bad.csv"
    assert f"`pommel import celesia --remove {name}`" in refusal_of("attack celesia katana")
    text_of(f"import celesia {sheet('good.csv', 'b')}")
    assert "is damaged" in text_of("import celesia --list")
    text_of(f"import celesia --remove {'bad.csv' if by_first_name else name}")
    assert own() == ["b"]


def test_an_import_from_a_newer_version_is_not_written_over():
    text_of(f"import celesia {sheet('w.csv', 'a')}")
    [path] = FOLDER.iterdir()
    path.write_text(newer := path.read_text().replace('"format":1', '"format":99'))
    text_of("import celesia w.csv")
    assert path.read_text() == newer and "newer pommel" in refusal_of("weapons celesia")


def test_a_killed_imports_draft_goes_with_the_next_import():
    FOLDER.mkdir(parents=True)
    (FOLDER / "0123.json.77.part").write_text("{")
    upload("a")
    assert [path.suffix for path in FOLDER.iterdir()] == [".json"]


def test_an_import_names_the_rows_of_other_imports_that_it_hides():
    Path("a.csv").write_text("name,damage,range\nRevolver,3d4,30\nOar,1d6,")
    Path("b.csv").write_text("name,damage\nRevolver,3d6")
    assert pommel.import_files("celesia", "a.csv").hides == ()
    assert "In place of rows of other imports: Revolver (a.csv)" in text_of("import celesia b.csv")
