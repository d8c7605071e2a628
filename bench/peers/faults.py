"""The files of a folder that CleanVision flags, with its default settings."""

import contextlib
import os
import sys

from cleanvision import Imagelab
from exchange import answer, given

if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        lab = Imagelab(data_path=given()["folder"], verbose=False)
        lab.find_issues(verbose=False)
    flags = {column[3:-6]: lab.issues[column] for column in lab.issues if column.startswith("is_")}
    answer({issue: [os.path.basename(file) for file in flagged.index[flagged]] for issue, flagged in flags.items()})
