"""The SVM target: scikit-learn's, with a Gaussian kernel."""

from exchange import answer, given
from sklearn.svm import SVC

data = given()
answer(SVC(C=10).fit(data["train"], data["classes"]).predict(data["test"]))
