"""The catalog, cards, checks and rules for the terminal."""

from collections.abc import Iterator
from itertools import groupby

from pommel.app.reference import Card, Checked, Rules, Weapons
from pommel.cli.text.layout import Line, Span, columns, footnotes, leading_notes
from pommel.kernel.sheets import Finding
from pommel.kernel.steps import shown
from pommel.messages import plural
from pommel.render.text import wrapped


def weapons_lines(found: Weapons) -> Iterator[Line]:
    if found.card:
        yield found.card.name, "strong"
    yield from leading_notes(found.notes)
    if found.card:
        yield from _card(found.card)
    elif found.weapons:
        header = "Weapon", "Type", "Level", "Damage", "Critical", "Range", f"Price ({found.money})", "Traits"
        rows = [
            (
                each.name,
                each.type,
                "" if each.level is None else str(each.level),
                each.damage or "—",
                each.critical,
                each.range,
                "" if each.price is None else shown(each.price),
                ", ".join(trait.text for trait in each.traits),
            )
            for each in found.weapons
        ]
        yield from columns(header, rows, right=(2, 6))
    if not found.card:
        yield plural(len(found.weapons), "weapon"), "dim"
    yield from footnotes(found.notes)


def _card(card: Card) -> Iterator[Line]:
    width = max((len(line.label) for line in card.lines), default=0)
    for at, line in enumerate(card.lines):
        label = "" if at and card.lines[at - 1].label == line.label else line.label
        yield from wrapped(line.text, f"  {label:<{width}}  ", " " * (width + 4))
    if card.traits:
        yield ""
    for trait in card.traits:
        meaning = trait.meaning or "Not applied: pommel does not implement it."
        yield from wrapped(f"{trait.text[:1].upper()}{trait.text[1:]}: {meaning}", "  ", "    ")


def check_lines(checked: Checked) -> Iterator[Line]:
    subject = f": {', '.join(checked.weapons)}" if checked.weapons else ""
    yield [("ALLOWED", "good") if checked.allowed else ("NOT ALLOWED", "bad"), (subject, "strong")]
    yield from leading_notes(checked.notes)
    for weapon in dict.fromkeys(finding.weapon for finding in checked.findings):
        yield ""
        yield weapon or "In all", "strong"
        for finding in checked.findings:
            if finding.weapon == weapon:
                yield [_mark(finding), finding.text, (f"  [{finding.rule}]", "dim")]
    yield from footnotes(checked.notes)


def _mark(finding: Finding) -> Span:
    if not finding.allowed:
        return "  ✗ ", "bad"
    return ("  ! ", "warn") if finding.penalty else ("  ✓ ", "good")


def rules_lines(found: Rules) -> Iterator[Line]:
    yield found.title, "strong"
    for section, rules in groupby(found.rules, lambda rule: rule.section):
        yield from ("", (section, "strong"))
        for rule in rules:
            marks = " (the GM decides)" * (rule.status == "prompted") + " (stand-in)" * rule.stand_in
            yield from wrapped(f"{rule.id}{marks}: {rule.text}", "  ", "      ")
    if found.rulings:
        yield from ("", ("Rulings (change one with --ruling ID=CHOICE)", "strong"))
    for ruling in found.rulings:
        yield from wrapped(f"{ruling.id}: {ruling.question}", "  ", "      ")
        for choice, meaning in ruling.choices.items():
            yield from wrapped(f"{choice}: {meaning}", "    * " if choice == ruling.chosen else "      ", " " * 8)
    if found.procedures:
        yield from ("", (f"Procedures (pommel resolve {found.game} NAME)", "strong"))
        for name, summary in found.procedures.items():
            yield from wrapped(f"{name}: {summary}", "  ", "      ")
    if found.stand_ins:
        yield from ("", (f"Stand-ins (pommel export {found.game} --stand-ins DIR)", "strong"))
        yield from wrapped(", ".join(found.stand_ins), "  ")
