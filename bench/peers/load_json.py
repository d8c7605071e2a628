"""Times Python's own parser on a file, or pycocotools, which also indexes it. Neither matches or saves anything."""

import contextlib
import json
import resource
import sys
import time

request = json.load(sys.stdin)
if request["isCoco"]:
    from pycocotools.coco import COCO

started = time.perf_counter()
with contextlib.redirect_stdout(sys.stderr), open(request["file"]) as file:
    loaded = COCO(request["file"]) if request["isCoco"] else json.load(file)
seconds = time.perf_counter() - started

peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps({"seconds": seconds, "peakBytes": peak}))
