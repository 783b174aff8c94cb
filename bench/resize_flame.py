"""Prints a file's first flame as a still at another size and quality: FILE WIDTH HEIGHT QUALITY."""

import sys
from xml.etree import ElementTree


def main(path: str, width: str, height: str, quality: str) -> None:
    # Parsing stops at the first flame's end, since some files have no root around their flames.
    flame = next(element for _, element in ElementTree.iterparse(path) if element.tag == "flame")
    old_width, old_height = map(float, flame.attrib["size"].split())
    fit = min(int(width) / old_width, int(height) / old_height)
    scale = float(flame.attrib["scale"]) * fit
    flame.attrib.update(size=f"{width} {height}", scale=str(scale), quality=quality, temporal_samples="1")
    ElementTree.dump(flame)


if __name__ == "__main__":
    main(*sys.argv[1:])
