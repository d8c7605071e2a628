"""The plain way to score DULO's subsets: a scikit-learn fit for each, on the same 64 principal components."""

import json
import sys
import time

import numpy as np
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

given = json.load(sys.stdin)
train, corrupted, validation = (np.array(given[name]) for name in ("train", "corrupted", "validation"))
classes = np.array(given["trainClasses"] * 2)

started = time.perf_counter()
clean = np.vstack([train, validation])
pca = PCA(64, random_state=0).fit(clean)
scale = np.sqrt(clean.var(axis=0).sum())
rows, held_out = pca.transform(np.vstack([train, corrupted])) / scale, pca.transform(validation) / scale
truth = np.array(given["validationClasses"])


def score(subset):
    if len(set(classes[subset])) == 1:
        return float(np.mean(truth == classes[subset[0]]))
    return LogisticRegression(C=1 / given["penalty"]).fit(rows[subset], classes[subset]).score(held_out, truth)


# On matrices this small, scikit-learn is faster with one thread.
with threadpool_limits(1):
    scores = [score(subset) for subset in given["subsets"]]
json.dump({"seconds": time.perf_counter() - started, "scores": scores}, sys.stdout)
