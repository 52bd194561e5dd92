"""An attack as plain dice."""

from tests.support.shell import text_of


def test_a_macro_has_the_totals():
    macro = text_of('export starfinder "azimuth laser rifle" --macro avrae --level 3 --bab 3 --dex 4')
    assert '-b 7 -d "1d8+3[fire]"' in macro and "Targets EAC" in macro
