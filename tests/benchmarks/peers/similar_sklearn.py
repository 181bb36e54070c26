"""The usual recipe for a library: jieba or rjieba, and scikit-learn's TF-IDF. It is told the encoding."""

import sys
from importlib import import_module
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

tokenizer, stop_file, article, folder = sys.argv[1:]
module = import_module(tokenizer)
if tokenizer == "jieba":
    module.setLogLevel("ERROR")
stop_words = set(Path(stop_file).read_text(encoding="utf-8").split())


def words(path):
    text = path.read_text(encoding="gb18030", errors="ignore").lower()
    return [word for word in module.cut(text) if word not in stop_words and word.strip()]


paths = sorted(Path(folder).rglob("*.txt"))
vectorizer = TfidfVectorizer(analyzer=words, sublinear_tf=True)
library = vectorizer.fit_transform(paths)
cosines = (library @ vectorizer.transform([Path(article)]).T).toarray().ravel()
for row in cosines.argsort()[::-1][:10]:
    print(paths[row], cosines[row])
