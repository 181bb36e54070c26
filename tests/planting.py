"""Seeded texts, and passages planted in them, for the tests and the benchmark of copies."""

import random

_CHARACTERS = "".join(
    bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)
)


def chinese(size, seed):
    """Everyday characters in no order, so that two such texts share no passage."""
    chance = random.Random(seed)
    return "".join("，" if place % 13 == 6 else chance.choice(_CHARACTERS) for place in range(size))


def english(size, seed):
    chance = random.Random(seed)
    words = ("".join(chance.choices("etaoinshrdlucmfwyp", k=chance.randint(1, 8))) for _ in range(size))
    return " ".join(word + "," * (chance.random() < 0.1) for word in words)[:size]


def plant(texts, count, size, seed=0):
    """Copies `size` characters from each of `count` texts into another. Returns the (source, host) pairs."""
    chance = random.Random(seed)
    chosen = chance.sample([name for name, text in texts.items() if len(text) > 5 * size], 2 * count)
    pairs = list(zip(chosen[:count], chosen[count:], strict=True))
    for source, host in pairs:
        start, place = chance.randrange(len(texts[source]) - size), chance.randrange(len(texts[host]))
        texts[host] = texts[host][:place] + texts[source][start : start + size] + texts[host][place:]
    return pairs


def write_folder(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
