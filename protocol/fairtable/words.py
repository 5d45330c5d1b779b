"""A fingerprint as words that people can read to each other."""

FINGERPRINT_WORDS = 6

_LIST = """
acorn actor album amber angel apple apron arrow atlas attic award bacon badge bagel baker banjo
barn basil beach bean bell bench berry bike bird bison boat book boot bowl brick broom
brush bugle bus cabin cake camel canoe cape cargo cave cedar chair chalk chess cider city
clam cliff clock cloud clown coal cobra cocoa coin comet coral cork crab crane crown cube
daisy deer desk disco dog doll dome dove dream drum duck dune eagle earth echo egg
elbow elf fairy farm fence fern ferry fig film fish flag flute fog fork fox frog
fudge gate gecko ghost giant glass globe glove goat gold goose grape gull harp hat hawk
hazel heart hedge heron hill hippo honey hook horse hotel ice igloo ink iron ivy jam
jazz jelly jewel judge juice kayak key king kite kiwi koala lake lamp leaf lemon lily
lime lion llama lotus magic mango map mask melon milk mint moon moss moth mouse mule
music nest night ninja nut oak oasis ocean olive onion opera orbit otter oven owl panda
paper pasta peach pearl pedal piano pie pilot pizza plum poem pond pony poppy puma queen
quilt radio raft rain raven rice ring river robin robot rope rose ruby rug salad sand
scarf seal shark sheep shell silk skate sloth snail snow soap sock sofa soup spoon squid
star stone sugar sun swan table taxi tent tiger toast torch tower train tree tuba tulip
vase vest viola wagon wasp whale wheat wind wolf wool yacht yak yarn yeti zebra zoo
"""
WORDS = tuple(_LIST.split())


def fingerprint_words(fingerprint: bytes) -> str:
    """One word for each of the first bytes."""
    return " ".join(WORDS[byte] for byte in fingerprint[:FINGERPRINT_WORDS])
