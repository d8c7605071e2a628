import numpy as np
from PIL import Image, ImageOps


def lit_in(file):
    """The white pixels of a picture, as a viewer shows it."""
    return np.asarray(ImageOps.exif_transpose(Image.open(file)).convert("L")) > 127


def wrong_in(mask, file):
    return int(np.sum((np.asarray(mask) > 0) != lit_in(file)))
