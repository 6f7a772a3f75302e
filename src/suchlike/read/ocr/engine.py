"""The two PP-OCR networks in RapidOCR's package: one finds lines of text, and the other reads them.

They are run directly. RapidOCR's own pipeline gives no confidence for a character, pads short lines to a fixed
width, and may download models.
"""

import os
from functools import cache
from importlib.metadata import distribution
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from suchlike.arrays import Floats, Ints

Pixels = NDArray[Any]  # rows of grey levels, or of 0 and 1, in bytes

_FINDER, _READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
_BLOCK = 32  # pixels: the sides of the finder's input are multiples of it
_REDUCTION = 0.5  # the finder sees a page at 150 dpi
_TEXT = 0.3  # chance from which a pixel is in the core of a line, as PP-OCR was tuned
_LINE_HEIGHT = 48  # pixels, of the reader's input


class Reading(NamedTuple):
    """A line's characters without its spaces."""

    text: str
    middles: Floats  # pixels from the left
    confidences: Floats
    spaces: Floats  # the chance of a space before each


@cache
def _network(name: str) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches give each core its own pages
    options.enable_cpu_mem_arena = False
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _alphabet() -> list[str]:
    """The reader's classes: no character, those that its file lists, and a space."""
    return ["", *_network(_READER).get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


def _run(name: str, pixels: Pixels, width: int, height: int) -> Floats:
    interpolation = cv2.INTER_AREA if height < len(pixels) else cv2.INTER_LINEAR
    resized = cv2.resize(pixels, (width, height), interpolation=interpolation)
    levels = resized.astype(np.float32) / 127.5 - 1
    output: Floats = _network(name).run(None, {"x": np.repeat(levels[None, None], 3, axis=1)})[0][0]
    return output


def text_cores(pixels: Pixels) -> Pixels:
    """A mask of the middle stripe of every line of text."""
    height, width = (max(round(side * _REDUCTION / _BLOCK), 1) * _BLOCK for side in pixels.shape)
    chances = cv2.resize(_run(_FINDER, pixels, width, height)[0], pixels.shape[::-1])
    return np.asarray(chances > _TEXT, np.uint8)


def read_line(pixels: Pixels) -> Reading:
    height, width = pixels.shape
    chances = _run(_READER, pixels, max(round(width * _LINE_HEIGHT / height), _LINE_HEIGHT // 3), _LINE_HEIGHT)
    alphabet, best = _alphabet(), chances.argmax(axis=1)
    # A character is read at one step or at several in a row.
    firsts: Ints = np.flatnonzero(np.diff(best, prepend=-1))
    middles = (firsts + np.append(firsts[1:], len(best))) / 2 * width / len(best)
    confidences = np.maximum.reduceat(chances.max(axis=1), firsts)
    inked = np.array([bool(alphabet[each].strip()) for each in best[firsts]])
    spaces = np.maximum.reduceat(chances[:, -1], np.append(0, firsts[inked]))[:-1]
    text = "".join(alphabet[each] for each in best[firsts[inked]])
    return Reading(text, middles[inked], confidences[inked], spaces)
