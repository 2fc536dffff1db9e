"""What a map costs: each figure in CPU time, against its budget and against a line of talk."""

import statistics
import sys
import tempfile
import time
from io import BytesIO
from itertools import product

from dungeons import dungeon

from tablee.app import GAMES
from tablee.features.maps import tiles
from tablee.features.maps.bringing import bring_map
from tablee.features.maps.map_files import LiningUp, read_map
from tablee.table.host import Host, Location

PLAYERS = 6
PHONE_SQUARES = 12, 20
"""What a phone shows at first, at 64 pixels a square."""


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


class Explorers:
    """Six players in the first room. The first one walks."""

    def __init__(self, host, file):
        links = host.create("Dungeon", GAMES["sixieme"])
        self.gm = host.session(links.table)
        self.importing, (self.map, _) = timed(lambda: bring_map(self.gm, read_map(file, LiningUp()), "Dungeon"))
        self.gm.act({"action": "show_map", "map": self.map})
        self.seats = [host.authenticate(links.table, host.join(links.invite, f"P{n}")) for n in range(PLAYERS)]
        for number, seat in enumerate(self.seats):
            seat.act({"action": "character", "name": f"H{number}"})
            self.put(number, number, 8)

    def put(self, number, x, y):
        self.gm.act({"action": "token", "character": f"H{number}", "x": x, "y": y})

    def view(self, seat):
        with seat.look() as sight:
            return sight.map(self.map)

    def act(self, seat, **action):
        """With every seat's view of it."""
        return timed(lambda: (seat.act(action), [self.view(each) for each in self.seats]))[0]

    def step(self, x, y):
        return self.act(self.seats[0], action="token", character="H0", x=x, y=y)

    def open(self, line):
        door = next(each.id for each in self.view(self.gm).doors if each.line == line)
        return self.act(self.gm, action="door", door=door, state="open")

    def say(self):
        def talk():
            self.seats[0].act({"action": "say", "text": "Par ici"})
            for seat in self.seats:
                with seat.look() as sight:
                    sight.cards(1)

        return timed(talk)[0]

    def tiles(self, within=None):
        listed = (tile for tile in tiles.tiles_of(self.view(self.seats[0])) if tile.level == 64)
        return {tile for tile in listed if not within or (tile.x * 4 < within[0] and tile.y * 4 < within[1])}

    def fetch(self, wanted):
        return timed(lambda: sum(len(tiles.tile(self.seats[0], self.map, *tile[:3])[0]) for tile in wanted))

    def stored(self):
        self.gm.export_campaign(file := BytesIO())
        return file.tell()


def steps_in_turns(*parties):
    """The median of steps onto squares where nobody has stood, so that no sight is remembered."""
    times = [[] for _ in parties]
    for party in parties:
        party.put(0, 0, 0)
    for y, x in product(range(2), range(1, 11)):
        for taken, party in zip(times, parties, strict=True):
            taken.append(party.step(x if y == 0 else 11 - x, y))
    return [statistics.median(taken) for taken in times]


def exploring(party):
    """For each step through a door and across the next room: what it stored, and the time and size of its new tiles."""
    party.put(0, 11, 4)
    for x in range(12, 20):
        had, size = party.tiles(), party.stored()
        party.step(x, 4)
        yield party.stored() - size, *party.fetch(party.tiles() - had)


def main(host):
    plain = Explorers(host, dungeon(48, 27))
    detailed = Explorers(host, dungeon(48, 27, pixels=16, pillar_sides=122))
    small, large = (Explorers(host, dungeon(*size, pixels=16)) for size in ((48, 27), (144, 90)))
    say = statistics.median(plain.say() for _ in range(20))
    first_time, first_size = plain.fetch(plain.tiles(PHONE_SQUARES))
    step, detailed_step, on_small, on_large = steps_in_turns(plain, detailed, small, large)
    door, detailed_door = (party.open((12, 4, 12, 5)) for party in (plain, detailed))
    stored, tile_time, tile_size = map(statistics.mean, zip(*exploring(plain), strict=True))
    segments = len(detailed.view(detailed.gm).walls)
    times = [
        ("A step, with six seats' views", step, 0.025),
        (f"The same at {segments:,} segments", detailed_step, 0.1),
        ("New tiles for a step into a room", tile_time, 0.05),
        ("A phone's first tiles", first_time, 0.15),
        ("Importing 48 × 27 squares", plain.importing, 3),
    ]
    sizes = [("Stored for a step into a room", stored, 1_500), ("New tiles for a step into a room", tile_size, 60_000)]
    sizes += [("A phone's first tiles", first_size, 250_000)]
    print(f"\n{'Maps':36}{'':>12}{'budget':>11}   against a line of talk ({say * 1000:.1f} ms)")
    for name, took, budget in times:
        print(f"{name:36}{took * 1000:9.1f} ms{budget * 1000:8.0f} ms{took / say:8.1f}×{'  MISSED' * (took > budget)}")
    for name, took in (
        ("A door, which changes six sights", door),
        (f"The same at {segments:,} segments", detailed_door),
    ):
        print(f"{name:36}{took * 1000:9.1f} ms{took / say:19.1f}×")
    for name, size, budget in sizes:
        print(f"{name:36}{size / 1000:9.1f} kB{budget / 1000:8.1f} kB{'  MISSED' * (size > budget)}")
    growth = on_large / on_small
    print(f"{'A step on a map ten times as large':36}{growth:10.2f}×{1.5:10}×{'  MISSED' * (growth > 1.5)}")
    # The budgets in milliseconds depend on the machine, so they are only reported.
    return growth <= 1.5 and all(size <= budget for _, size, budget in sizes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Host(Location.of(folder)) as opened:
        sys.exit(not main(opened))
