"""Near-duplicate pairs in a folder of GBK articles, by datasketch's MinHash LSH."""

import json
import sys
import zlib
from pathlib import Path

from datasketch import MinHash, MinHashLSH

SHINGLE = 5


def shingles(path):
    text = "".join(path.read_text(encoding="gb18030", errors="ignore").split())
    return {text[start : start + SHINGLE].encode() for start in range(len(text) - SHINGLE + 1)}


paths = sorted(Path(sys.argv[1]).rglob("*.txt"))
sketches = MinHash.bulk(map(shingles, paths), hashfunc=zlib.crc32)  # much faster than its default, SHA-1
index = MinHashLSH(threshold=0.5)
with index.insertion_session() as session:
    for number, sketch in enumerate(sketches):
        session.insert(number, sketch)
pairs = [(a, b) for a, sketch in enumerate(sketches) for b in index.query(sketch) if a < b]
print(json.dumps({"pairs": [{"a": str(paths[a]), "b": str(paths[b])} for a, b in pairs]}))
