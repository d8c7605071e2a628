"""DINOv2's features from files, by transformers on PyTorch. Loading the model is not timed."""

import time

import torch
from exchange import answer, given
from PIL import Image
from transformers import AutoImageProcessor, AutoModel

NAME = "facebook/dinov2-small"
data = given()
files, processor, model = data["files"], AutoImageProcessor.from_pretrained(NAME), AutoModel.from_pretrained(NAME).eval()
torch.set_num_threads(data["cores"])


@torch.inference_mode()
def describe(batch):
    images = [Image.open(file).convert("RGB") for file in batch]
    return model(processor(images=images, return_tensors="pt").pixel_values.to(model.dtype)).pooler_output


def measure(size):
    describe(files[:size])
    started = time.perf_counter()
    for start in range(0, len(files), size):
        describe(files[start : start + size])
    return {"batch": size, "seconds": time.perf_counter() - started}


def best_in(precision):
    model.to(getattr(torch, precision))
    return {"precision": precision, **min(map(measure, (4, 16)), key=lambda run: run["seconds"])}


has_bfloat16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()
answer([best_in(precision) for precision in ["float32"] + ["bfloat16"] * has_bfloat16])
