"""The masks that `transformers` gives for some prompts, as uncompressed runs."""

import itertools
import time

import numpy as np
import torch
from exchange import answer, given
from PIL import Image
from transformers import Sam2Model, Sam2Processor

NAME = "facebook/sam2.1-hiera-tiny"
model, processor = Sam2Model.from_pretrained(NAME).eval(), Sam2Processor.from_pretrained(NAME)
masks, times = [], []


def runs_of(mask):
    edges = np.flatnonzero(np.diff(mask.T.ravel(), prepend=False))
    return {"size": list(mask.shape), "counts": np.diff(edges, prepend=0, append=mask.size)}


with torch.no_grad():
    for file, prompts in itertools.groupby(given()["asked"], lambda prompt: prompt["file"]):
        image = Image.open(file).convert("RGB")
        started = time.perf_counter()
        embedding = model.get_image_embeddings(processor(images=image, return_tensors="pt").pixel_values)
        times.append(time.perf_counter() - started)
        for prompt in prompts:
            box, clicks, inputs = prompt.get("box"), prompt["clicks"], {}
            if box:
                inputs["input_boxes"] = 1024 * torch.tensor([[[box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]]]])
            if clicks:
                inputs["input_points"] = 1024 * torch.tensor([[[click["at"] for click in clicks]]])
                inputs["input_labels"] = torch.tensor([[[int(click["isInside"]) for click in clicks]]])
            output = model(image_embeddings=embedding, multimask_output=not box and len(clicks) == 1, **inputs)
            whole = processor.post_process_masks(output.pred_masks, [image.size[::-1]])[0][0]
            masks.append(runs_of(whole[output.iou_scores.argmax()].numpy()))
answer({"masks": masks, "seconds": float(np.median(times))})
