"""CleanVision's hashes and quality scores of a folder."""

import contextlib
import sys
import time

from cleanvision import Imagelab
from exchange import answer, given

if __name__ == "__main__":
    data = given()
    started = time.perf_counter()
    with contextlib.redirect_stdout(sys.stderr):
        Imagelab(data_path=data["folder"], verbose=False).find_issues(n_jobs=data["cores"], verbose=False)
    answer({"seconds": time.perf_counter() - started})
