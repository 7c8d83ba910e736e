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
    import typst
    from PIL import Image

    from wartable.printing.paper.fonts import load_fonts

    png = typst.compile(
        _PAGE.encode(),
        format="png",
        ppi=72,
        sys_inputs={"svg": svg},
        font_paths=load_fonts(of_system=False),
    )
    return np.array(Image.open(BytesIO(png)).convert("RGB"))
