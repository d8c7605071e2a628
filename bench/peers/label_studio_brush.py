"""With Label Studio's own code, reads each of labelpick's brushes, and writes one of the picture's white pixels."""

import numpy as np
from exchange import answer, given
from label_studio_sdk.converter.brush import decode_rle, mask2rle
from lit import lit_in, wrong_in


def brush_for(task):
    lit, ours = lit_in(task["file"]), task.get("ours")
    wrong = ours and wrong_in(decode_rle(ours).reshape(*lit.shape, 4)[:, :, 3], task["file"])
    return {"rle": mask2rle(255 * lit.astype(np.uint8)), "size": lit.shape, "wrong": wrong}


answer([brush_for(task) for task in given()])
