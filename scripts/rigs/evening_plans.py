"""Which evenings the benchmark plays. Tune on one split and report on the other."""

from dataclasses import dataclass, replace

NAMES = {
    "tune": ["Alice", "Ben", "Sam", "Lucy", "Harry", "Mum", "Emma", "Jack"],
    "report": ["Oliver", "Kate", "Dad", "Sophie", "George", "Granny", "Daniel", "Molly"],
}


@dataclass(frozen=True)
class Spec:
    game: str
    seats: int
    length: str = "full"  # or short, or part-one; a short Happy Families has both parts
    slips: bool = False
    mess: float = 1.0  # scales silence, overlap and hesitation: 0 is a tidy table
    pace: float = 1.0  # scales the gaps: 0.5 is brisk, 1.4 leisurely
    split: str = "tune"
    seed: int = 0
    draw: bool = False
    roll_call: bool = False  # it begins with one, which needs players who answer
    careless: bool = False  # it slips often, answers on the heels of each ask, and notices nothing
    upheaval: str = ""  # "leave" or "lose", a dozen asks or lays into the game

    @property
    def name(self) -> str:
        kind = "careless" if self.careless else "slips" if self.slips else "polite"
        return f"{self.game}-{self.seats}-{self.length}-{kind}-{self.seed}"

    @property
    def strict(self) -> bool:
        """Animals has manners only when there are slips to catch."""
        return self.game == "happy-families" or (self.game == "animals" and self.slips)

    @property
    def options(self) -> list[str]:
        """For `voicegame play`, besides the players and real cards."""
        length = [] if self.length == "full" else [f"--{self.length}"]
        return (
            length
            + ["--draw"] * self.draw
            + (["--manners", "strict"] if self.strict and self.game == "animals" else [])
        )


PROGRAMME = {
    "tune": [
        Spec("happy-families", 4, "part-one", pace=0.9),
        Spec("happy-families", 4, "part-one", slips=True, pace=0.6),
        Spec("happy-families", 3, "part-one", slips=True, pace=1.1),
        Spec("happy-families", 5, "short", pace=0.7),
        Spec("animals", 3, "full", pace=0.6),
        Spec("animals", 4, "short", slips=True),
        Spec("familou", 2, "short", pace=1.3),
        Spec("familou", 4, "full", pace=0.8),
    ],
    "report": [
        Spec("happy-families", 4, "part-one", pace=0.7),
        Spec("happy-families", 4, "part-one", slips=True, pace=0.6),
        Spec("happy-families", 6, "short", slips=True, pace=0.5),
        Spec("happy-families", 2, "short", pace=1.4),
        Spec("animals", 3, "short", slips=True, pace=0.9),
        Spec("animals", 5, "short", pace=0.5),
        Spec("familou", 3, "full", pace=0.8),
        Spec("familou", 2, "short", pace=1.2),
    ],
}


def programme(split: str, seed: int = 0, mess: float = 1.0) -> list[Spec]:
    """Each seed gives the same tables other deals, names and voices."""
    return [
        replace(spec, split=split, seed=100 * seed + n, mess=mess) for n, spec in enumerate(PROGRAMME[split])
    ]
