"""Renders `tmux capture-pane -e -N` from standard input as a PNG: terminal_to_png.py FILE.png

Blocks and braille are drawn to fill their cells, as most terminals do. Needs python3-pil and fonts-dejavu-core.
"""
import re
import sys
import unicodedata

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN, OVERSAMPLING = 20, 40, 24, 2
INK, PAPER = (207, 221, 232), (12, 24, 38)
FONTS = [ImageFont.truetype(name, 33) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
BASIC = [(0, 0, 0), (205, 49, 49), (13, 188, 121), (229, 229, 16), (36, 114, 200), (188, 63, 188), (17, 168, 205),
         (229, 229, 229)]
# As (left, top, right, bottom) in eighths of a cell.
BLOCKS = {chr(0x2580 + height): [(0, 8 - height, 8, 8)] for height in range(1, 9)} | {
    "▌": [(0, 0, 4, 8)], "▘": [(0, 0, 4, 4)], "▝": [(4, 0, 8, 4)], "▖": [(0, 4, 4, 8)], "▗": [(4, 4, 8, 8)],
    "▚": [(0, 0, 4, 4), (4, 4, 8, 8)]}
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def palette(index):
    if index < 16:
        return BASIC[index % 8]
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return tuple(55 + 40 * step if step else 0 for step in steps)


def obey(codes, pen):
    for code in codes:
        side = "ink" if code // 10 == 3 else "paper"
        if code == 0:
            pen.update(ink=INK, paper=PAPER, bold=False)
        elif code in (1, 22):
            pen["bold"] = code == 1
        elif code in (38, 48):
            pen[side] = palette(next(codes)) if next(codes) == 5 else (next(codes), next(codes), next(codes))
        elif code in (39, 49):
            pen[side] = INK if code == 39 else PAPER
        elif 30 <= code <= 47:
            pen[side] = BASIC[code % 10]


def read_cells(capture):
    pen = {"ink": INK, "paper": PAPER, "bold": False}
    for row, line in enumerate(capture.splitlines()):
        column = 0
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                width = 2 if unicodedata.east_asian_width(character) == "W" else 1
                yield column, row, width, character, dict(pen)
                column += width
            else:
                obey(iter(int(code or 0) for code in codes.split(";")), pen)


def draw_character(draw, x, y, character, pen):
    if character in BLOCKS:
        for left, top, right, bottom in BLOCKS[character]:
            draw.rectangle((x + left * WIDTH / 8, y + top * HEIGHT / 8, x + right * WIDTH / 8 - 1,
                            y + bottom * HEIGHT / 8 - 1), pen["ink"])
    elif "\u2800" <= character <= "\u28ff":
        for bit, (across, down) in enumerate(BRAILLE_DOTS):
            if ord(character) >> bit & 1:
                left, top = x + across * WIDTH / 2, y + down * HEIGHT / 4
                draw.ellipse((left + 1, top + 1, left + WIDTH / 2 - 2, top + HEIGHT / 4 - 2), pen["ink"])
    else:
        draw.text((x, y), character, pen["ink"], FONTS[pen["bold"]])


def main():
    cells = list(read_cells(sys.stdin.buffer.read().decode()))
    columns, rows = max(cell[0] for cell in cells) + 1, max(cell[1] for cell in cells) + 1
    image = Image.new("RGB", (columns * WIDTH + 2 * MARGIN, rows * HEIGHT + 2 * MARGIN), PAPER)
    draw = ImageDraw.Draw(image)
    for column, row, width, character, pen in cells:
        x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
        draw.rectangle((x, y, x + width * WIDTH - 1, y + HEIGHT - 1), pen["paper"])
        draw_character(draw, x, y, character, pen)
    image.reduce(OVERSAMPLING).save(sys.argv[1], optimize=True)


main()
