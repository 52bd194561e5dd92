"""The rows that run inside one process."""

import d20

import pommel
from benchmarks import peers
from benchmarks.timing import Row, agree, race
from pommel.exact import arrays
from pommel.games.celesia import GAME as CELESIA

ROUNDS = 20
DEFENSES = range(10, 41)


def cold(work):
    """pommel keeps nothing between queries but the distributions of plain pools."""

    def run():
        arrays._pool.cache_clear()
        return work()

    return run


def one_turn():
    katana = pommel.load_catalog("celesia").find(CELESIA.weapons, "katana")
    ours = cold(lambda: pommel.odds("celesia", "katana", turn=True, bab=6, str=3, dex=2, defense=20, armor=4))
    times, (odds, die) = race(ours, lambda: peers.Celesia(6, 3, 2, 4, 1000).turn(katana, 20), 40)
    agree([chance for _, chance in odds.distribution], die.probabilities())
    return Row("One turn's distribution", "icepool", 2, *times)


def _sweep():
    fighter = {"bab": 6, "str": 3, "dex": 2, "armor": 4}
    return pommel.compare("celesia", type="melee", by="kill-chance", hp=30, defense=DEFENSES, **fighter)


def sweep():
    melee = [each for each in pommel.load_catalog("celesia").values(CELESIA.weapons) if each.kind == "melee"]

    def theirs():
        model = peers.Celesia(6, 3, 2, 4, 30)
        return {(each.name, at): model.turn(each, at).probability(30) for each in melee for at in DEFENSES}

    times, (compared, chances) = race(cold(_sweep), theirs, 7)
    assert len(compared.rows) == len(chances)
    agree(
        [row["value"] for row in compared.rows],
        [chances[row["weapon"], row["defense"]] for row in compared.rows],
    )
    return Row(f"{len(melee)} melee weapons against 31 defenses", "icepool", 30, *times)


def revolver():
    gunner = {"bab": 6, "dex": 4, "wis": 2, "distance": 20, "defense": 22}
    ours = cold(lambda: pommel.odds("celesia", "revolver", turn=True, hp=300, rounds=ROUNDS, **gunner))
    times, (odds, running) = race(ours, lambda: peers.Celesia(6, 4, 2, 0, 300).revolver(22, ROUNDS), 7)
    agree(odds.rounds_to_kill.by_round, running)
    return Row("Revolver, rounds to kill 300 hp", "icepool", 25, *times)


def longsword():
    soldier = {"level": 20, "bab": 20, "str": 8, "kac": 37}
    weapon = "longsword, dimensional slice"
    ours = cold(lambda: pommel.odds("starfinder", weapon, turn=True, hp=600, rounds=ROUNDS, **soldier))
    times, (odds, running) = race(ours, lambda: peers.starfinder_longsword(28, 28, 37, 600, ROUNDS), 5)
    agree(odds.rounds_to_kill.by_round, running)
    return Row("Level 20 longsword, rounds to kill 600 hp", "icepool", 30, *times)


def attacks(count=100_000):
    attack, damage = (
        d20.parse("1d20+6[base attack bonus]+3[Strength]+2[Dexterity]"),
        "+3[Strength]+2[Dexterity]-4[armor]",
    )
    hits = [d20.parse(f"{dice}d4{damage}") for dice in (2, 4)]
    criticals = [d20.parse(f"16{dice}{damage}") for dice in ("", "+2d4")]

    def ours():
        return sum(
            pommel.attack("celesia", "katana", bab=6, str=3, dex=2, defense=20, armor=4).damage for _ in range(count)
        )

    def one_of_theirs():
        roll = d20.roll(attack)
        text = [roll.result]
        if roll.total < 20:
            return 0
        table = hits
        if roll.total >= 30:
            text.append((confirmation := d20.roll(attack)).result)
            table = criticals if confirmation.total >= 20 else hits
        text.append((dealt := d20.roll(table[roll.total >= 30])).result)
        return dealt.total

    times, totals = race(ours, lambda: sum(one_of_theirs() for _ in range(count)), 2)
    agree([total / count for total in totals], [4.76, 4.76], within=0.1)
    return Row(f"{count:,} explained attacks", "d20", 2, *times)


ROWS = (one_turn, sweep, revolver, longsword, attacks)
