"""The two fonts that PDFium puts in the place of those that neither the file nor the computer has.

The whole process shares them. Drawing a glyph bends them to its weight and width, and they stay bent,
so text that is read afterwards would get other boxes, and even other words.
"""

from contextlib import closing
from itertools import count

import pypdfium2 as pdfium

# A glyph of no stated width in each, at the weight with which it starts. Older PDFium goes by StemV.
_FONT = b"""<</Type/Font/Subtype/Type1/BaseFont/Substitute/FirstChar 46/LastChar 46/Widths[0]
/FontDescriptor<</Flags %d/FontWeight %d/StemV %d/ItalicAngle 0/Ascent 900/Descent -200/CapHeight 700>>>>"""
_SANS, _SERIF = _FONT % (32, 469, 94), _FONT % (34, 375, 75)
_FILE = b"""%%PDF-1.7
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/MediaBox[0 0 9 9]/Contents 4 0 R/Resources<</Font<</A 5 0 R/B 6 0 R>>>>>>endobj
4 0 obj<<>>stream
BT 1 1 Td /A %f Tf (.) Tj /B %f Tf (.) Tj ET
endstream endobj
5 0 obj%b endobj
6 0 obj%b endobj
trailer<</Root 1 0 R>>"""
_STEP, _SIZES = 0.0005, 80_000  # points between sizes that PDFium's cache of glyphs tells apart; and how many fit

_turns = count()


def restore_substitutes() -> None:
    """To be called after anything is drawn. Each call uses a new size, since a cached glyph bends nothing."""
    size = 2 + _STEP * (next(_turns) % _SIZES)
    with closing(pdfium.PdfDocument(_FILE % (size, size, _SANS, _SERIF))) as document:
        document[0].render().close()
