"""A picture as an array of pixels."""

from io import BytesIO

import numpy as np
from numpy.typing import NDArray

SIDE = 640
_PAGE = f"""
#set page(width: {SIDE}pt, height: {SIDE}pt, margin: 0pt, fill: white)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%, height: 100%, fit: "contain")
"""


def rgb_frame(svg: str) -> NDArray[np.uint8]:
    """The picture on a white square, as rows of red, green and blue."""
    import matplotlib
    import typst
    from PIL import Image

    dejavu = f"{matplotlib.get_data_path()}/fonts/ttf"
    png = typst.compile(
        _PAGE.encode(),
        format="png",
        ppi=72,
        sys_inputs={"svg": svg},
        font_paths=typst.Fonts(include_system_fonts=False, font_paths=[dejavu]),
    )
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
