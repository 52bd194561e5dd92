import pytest

from tests.support.shell import refusal_of


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("phases", "--activity"),
        ("phases --activity orc:", "after 'orc:'"),
        ("phases --activity 'orc: -1'", "0 to 100"),
        ("phases --activity 'orc: swrod'", "Sword"),
        ("carry", "--carrying"),
        ("carry --carrying '2 swrod'", "Sword"),
        ("damage", "--amount"),
        ("damage --amount -3", "from 0 up"),
        ("switch dagger", "--wielding"),
        ("switch dagger --wielding maul", "Dagger is stowed"),
    ],
)
def test_a_procedure_says_what_it_lacks(line, message):
    assert message in refusal_of(f"resolve phased {line}")
