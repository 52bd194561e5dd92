"""Asking for dice and choices."""

import json

from tests.support.shell import pommel_says, text_of

KATANA = "celesia katana --bab 6 --str 3 --dex 2 --defense 20 --armor 4"


def test_ask_takes_faces_or_a_total_and_asks_again_after_a_slip():
    ran = pommel_says(f"attack {KATANA} --ask --json", "21\n19\nx\n12\n9\n7\n")
    assert json.loads(ran.out)["damage"] == 24
    assert ran.err.count("Roll 1d20 for attack") == ran.err.count("Roll 2d4 for damage") == 2


def test_a_question_is_json_for_a_bot_and_a_prompt_for_a_player():
    ran = pommel_says("resolve celesia maneuver --json")
    assert (ran.status, json.loads(ran.out)["question"]["option"]) == (2, "maneuver")
    assert text_of("resolve celesia maneuver --ask", "trip\n20\n").startswith("SUCCESS")
