"""The usual recipe for two articles: jieba's words, and the cosine of their counts."""

import sys
from collections import Counter
from pathlib import Path

import jieba
import numpy as np

jieba.setLogLevel("ERROR")
stop_file, *paths = sys.argv[1:]
stop_words = set(Path(stop_file).read_text(encoding="utf-8").split())
texts = [Path(path).read_text(encoding="gb18030") for path in paths]
counts = [
    Counter(word for word in jieba.cut(text) if word.strip() and word not in stop_words) for text in texts
]
words = list(counts[0] | counts[1])
a, b = (np.array([count[word] for word in words]) for count in counts)
print(a @ b / np.linalg.norm(a) / np.linalg.norm(b))
