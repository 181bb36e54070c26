"""The usual script: pandas and scikit-learn, from csv to csv or for one case.

table_knn.py TABLE V,V,V
table_knn.py TABLE CASES OUT [grid]
"""

import sys

import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

table = pd.read_csv(sys.argv[1])
inputs, labels = table.iloc[:, :-1], table.iloc[:, -1]
if sys.argv[-1] == "grid":
    from sklearn.model_selection import GridSearchCV

    grid = {"n_neighbors": [1, 3, 5, 9, 15, 25], "weights": ["uniform", "distance"]}
    model = make_pipeline(StandardScaler(), GridSearchCV(KNeighborsClassifier(), grid, cv=5))
else:
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))
model.fit(inputs, labels)

if len(sys.argv) == 3:
    print(model.predict(pd.DataFrame([map(float, sys.argv[2].split(","))], columns=inputs.columns))[0])
else:
    cases = pd.read_csv(sys.argv[2])
    shares = model.predict_proba(cases)
    cases["label"], cases["confidence"] = model.classes_[shares.argmax(axis=1)], shares.max(axis=1)
    cases.to_csv(sys.argv[3], index=False)
