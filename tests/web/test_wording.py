"""Messages name an option by the label of its field."""

KATANA = {"game": "celesia", "weapon": "katana"}


def test_a_form_and_its_help_have_the_same_labels(client):
    described = client.post("/api/describe", json={"game": "celesia"}).json()
    options = {each["name"]: each for each in described["options"]}
    assert [options[name]["label"] for name in ("hp", "bab", "wielder_dr")] == ["Hit points", "BAB", "Wielder DR"]
    assert f"The part of {options['armor']['label']} that" in options["magic_armor"]["help"]
    assert all(option["label"] for each in described["procedures"] for option in each["options"])


def test_an_error_has_labels_to_show_and_names_to_act_on(client):
    body = KATANA | {"options": {"thrown": True, "melee": True}}
    assert client.post("/api/attack", json=body).json()["error"] == {
        "kind": "bad-input",
        "message": "Thrown and Melee cannot both be given.",
        "field": "thrown",
        "options": ["thrown", "melee"],
    }


def test_notes_have_labels_in_markdown_too(client):
    body = KATANA | {"options": {"wis": 2}, "format": "markdown"}
    assert "*Not applied:* Wis 2" in client.post("/api/odds", json=body).text
