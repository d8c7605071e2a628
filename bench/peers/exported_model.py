"""Runs an exported model on original files, as docs/exports.md tells an owner to."""

import numpy as np
import onnxruntime
from exchange import answer, given
from PIL import Image, ImageOps

request = given()
session = onnxruntime.InferenceSession(request["model"])


def predict(file):
    image = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
    label, confidence = session.run(["label", "confidence"], {"image": np.asarray(image)})
    return {"label": label[0], "confidence": confidence[0]}


answer([predict(file) for file in request["files"]])
