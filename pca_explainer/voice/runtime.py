"""What both kinds of voice run on: onnxruntime, and the espeak-ng that comes with Piper."""

from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING

from pca_math.errors import InputError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

ESPEAK_DATA = Path()
"""Relative to `beside_espeak_data`."""


def beside_espeak_data() -> chdir[Path]:
    """Use espeak-ng only within this, in a worker, since it changes the working folder.

    It cannot open its data by a path that has an accent, on Windows, or over 160 characters.
    """
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    return chdir(ESPEAK_DATA_DIR)


def load_model(path: Path) -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # workers already run side by side
    options.enable_mem_pattern = False  # sentences differ in length, so it only costs memory
    # Optimising the graph doubles the time to load a voice, which then speaks no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base class
        raise damaged(path) from error


def damaged(path: Path) -> InputError:
    return InputError(f"{path} is not a whole voice. Replace it, or delete it to fetch it again.")
