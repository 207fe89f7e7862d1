import pytest

from voicegame.games.cards import Family
from voicegame.language.en.nouns import plural, plural_of


@pytest.mark.parametrize(
    "pair",
    [
        *("milkman/milkmen", "police woman/police women", "midwife/midwives", "spy/spies", "jockey/jockeys"),
        *("actress/actresses", "coach/coaches", "chef/chefs", "thief/thieves", "human/humans", "bus/buses"),
        *("lady in waiting/ladies in waiting", "dormouse/dormice", "red deer/red deer", "boxes/boxes"),
    ],
)
def test_plurals(pair):
    one, many = pair.split("/")
    assert plural_of(one) == many


def test_a_surname_keeps_its_spelling():
    names = ("goodman", "wolf", "kennedy", "jones")
    assert [plural(Family(name, ("mr", "mrs"))) for name in names] == [
        *("goodmans", "wolfs", "kennedys", "joneses")
    ]
    assert plural(Family("wolf", ("1", "2"))) == "wolves"
    assert plural(Family("sea life", ("crab", "seal"), things=True)) == "sea life"
    assert plural(Family("octopus", ("1", "2"), plural="octopi")) == "octopi"
