"""Loads a folder with Hugging Face datasets. Gives each split's images by their first pixel, with their labels."""

import os

from exchange import answer, given

if __name__ == "__main__":
    data = given()
    os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1", HF_HOME=data["cache"])
    from datasets import load_dataset

    def rows_of(split):
        names = getattr(split.features["label"], "names", None)
        return [[row["image"].convert("L").getpixel((0, 0)), names[row["label"]] if names else row["label"]] for row in split]

    answer({name: rows_of(split) for name, split in load_dataset("imagefolder", data_dir=data["folder"]).items()})
