import pommel


def rulings_in(result):
    return {note.id for note in result.notes if note.kind == "ruling"}


def test_a_result_names_only_the_rulings_that_bore_on_it():
    assert rulings_in(pommel.attack("phased", "sword", dice=[20, 1, 1])) == set()
    assert rulings_in(pommel.attack("phased", "hook knife", turn=True, dice=[2, 2])) == {
        "wide-critical",
        "turn-attacks",
    }
