"""A bot that attacks with two footmen to each archer, and teaches Jalad to do the same.

    python3 teacher.py FOLDER    # plays 20 games, and has Jalad learn from them
    jalad play --player "exec:python3 teacher.py" --map homestead --opponent idle

It is scripted, and its labels are model-labelled: a language model wrote it.
"""

import sys
from pathlib import Path

import jalad
from jalad import Order, State, Unit, distance, order

MINERS, CUTTERS, WAVE = 12, 10, 15
ECONOMY, ARMY = f"economy({MINERS + CUTTERS})", "army(30)"
# Each building, how many of it, and at how many workers.
BUILDINGS = [("hall", 1, 0), ("barracks", 1, 9), ("mill", 1, 14), ("barracks", 2, 18)]
TIME_TO_WALK = 450  # Cycles.


def nearest(units: list[Unit], to: Unit) -> Unit:
    return min(units, key=lambda unit: distance(unit, to))


class Teacher(jalad.Bot):
    def start(self, state: State) -> None:
        self.buildings_wanted, self.builder_due = 0, 0
        self.attackers: set[int] = set()

    def act(self, state: State) -> list[Order]:
        orders = self.gather(state) + self.fight(state)
        # A building is paid for when its builder arrives, so nothing is bought until then.
        if len(state.own("building")) >= self.buildings_wanted or state.cycle > self.builder_due:
            orders += self.build(state) or self.train(state)
        return orders

    def gather(self, state: State) -> list[Order]:
        workers = state.own("worker")
        idle = [worker for worker in workers if worker.idle and not state.inside(worker)]
        if not idle or not state.mines() or not state.own("hall"):
            return []
        cutters = sum(worker.cargo == "wood" and not worker.idle for worker in workers)
        tree = state.nearest_ground("T", state.own("hall")[0])
        if tree and cutters < CUTTERS * len(workers) // (MINERS + CUTTERS):
            return [order("harvest", idle[0], tile=tree, goals=f"gather(wood, {CUTTERS})")]
        mine = nearest(state.mines(), idle[0])
        return [order("harvest", idle[0], target=mine, goals=f"gather(gold, {MINERS})")]

    def build(self, state: State) -> list[Order]:
        workers = state.own("worker")
        wanted = [
            (role, [ECONOMY if role == "hall" else ARMY, f"have({count}, {role})"])
            for role, count, cue in BUILDINGS
            if len(state.own(role)) < count and len(workers) >= cue
        ]
        hungry = state.me.supply - state.me.demand < 3
        if hungry and state.own("hall") and all(farm.complete for farm in state.own("farm")):
            wanted.insert(0, ("farm", ["food(3)"]))
        free = [worker for worker in workers if not state.inside(worker)]
        if not wanted or not free or not state.mines() or not state.can_pay(wanted[0][0]):
            return []
        role, goals = wanted[0]
        home = nearest(state.own("hall") or state.mines(), free[0])
        self.buildings_wanted = len(state.own("building")) + 1
        self.builder_due = state.cycle + TIME_TO_WALK
        return [order("build", free[0], role, tile=jalad.site_for(state, role, home), goals=goals)]

    def train(self, state: State) -> list[Order]:
        archer_due = 2 * len(state.own("ranged")) < len(state.own("melee"))
        has_mill = any(mill.complete for mill in state.own("mill"))
        wanted = [("barracks", "ranged" if archer_due and has_mill else "melee", ARMY)]
        if len(state.own("worker")) < MINERS + CUTTERS:
            wanted.insert(0, ("hall", "worker", ECONOMY))
        return [
            order("train", maker, product, goals=goal)
            for role, product, goal in wanted
            for maker in state.own(role)
            if maker.idle and state.can_pay(product)
        ][:1]

    def fight(self, state: State) -> list[Order]:
        army = state.own("melee") + state.own("ranged")
        if len({soldier.id for soldier in army} - self.attackers) >= WAVE:
            self.attackers = {soldier.id for soldier in army}
        wave = [soldier for soldier in army if soldier.idle and soldier.id in self.attackers]
        guards = [soldier for soldier in army if soldier.idle and soldier not in wave]
        orders = []
        for group, reach, goal in [(wave, 256, "destroy(all)"), (guards, 12, "defend")]:
            near = [one for one in state.enemies() if group and distance(one, group[0]) < reach]
            if near:
                orders.append(order("attack", group, tile=nearest(near, group[0]).tile, goals=goal))
        return orders


def teach(folder: Path) -> None:
    run = jalad.tournament(["two-fords", "ridge-gap"], "air", Teacher, games=5, out=folder / "run")
    print(f"The bot won {run.summary['wins']} of {run.summary['games']} games.")
    cases, trace = folder / "taught.db", folder / "jalad.jsonl.zst"
    jalad.learn(run, cases)
    report = jalad.play("long-march", "air", casebase=cases, trace=trace)
    likeness = jalad.run("likeness", run.summary["rows"][0]["trace"], trace)["likeness"]
    print(f"On another map, Jalad had a {report['result']}, with a likeness of {likeness:.2f}.")
    print("It made", report["produced"])


if __name__ == "__main__":
    if len(sys.argv) > 1:
        teach(Path(sys.argv[1]))
    else:
        Teacher().run()
