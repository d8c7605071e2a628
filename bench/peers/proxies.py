"""The plain way to score DULO's subsets: a scikit-learn fit for each, on the same 64 principal components."""

import time

import numpy as np
from exchange import answer, given
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

data = given()
train, corrupted, validation = (data[name].astype(float) for name in ("train", "corrupted", "validation"))
classes = np.array(data["trainClasses"] * 2)

started = time.perf_counter()
clean = np.vstack([train, validation])
pca = PCA(64, random_state=0).fit(clean)
scale = np.sqrt(clean.var(axis=0).sum())
rows, held_out = pca.transform(np.vstack([train, corrupted])) / scale, pca.transform(validation) / scale
truth = np.array(data["validationClasses"])


def score(subset):
    if len(set(classes[subset])) == 1:
        return float(np.mean(truth == classes[subset[0]]))
    return LogisticRegression(C=1 / data["penalty"]).fit(rows[subset], classes[subset]).score(held_out, truth)


# On matrices this small, scikit-learn is faster with one thread.
with threadpool_limits(1):
    scores = [score(subset) for subset in data["subsets"]]
answer({"seconds": time.perf_counter() - started, "scores": scores})
