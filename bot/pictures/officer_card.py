"""An officer's card: rank, character, deeds and ribbons."""

from bot.pictures.battle_map.side_colours import colour, emblem
from bot.pictures.canvas import DIM, INK, MUTED, PANEL, SPACE, WIDTH, YELLOW, Box, Canvas, fit, star
from rules.officers.card import OfficerCard
from rules.officers.medals import DeedCounts, Medal
from rules.officers.officer import Rank

_MARGIN = 28
_INNER = WIDTH - 2 * _MARGIN
_HEAD = 196
_TEXT_LEFT = 172
_COUNTS = 104
_MEDAL_ROW = 56


def officer_card(card: OfficerCard) -> bytes:
    character, medals = fit(card.character, _INNER, 26, lines=4), card.deeds.medals
    counts_top = _HEAD + 22 + character.height + 22
    medals_top = counts_top + _COUNTS + 22
    canvas = Canvas(WIDTH, medals_top + (len(medals) + 1) // 2 * _MEDAL_ROW + 8)
    _head(canvas, card)
    canvas.write(character, (_MARGIN, _HEAD + 22), MUTED)
    _counts(canvas, card.deeds, counts_top)
    for n, medal in enumerate(medals):
        _medal(canvas, medal, Box(_MARGIN + n % 2 * (_INNER + 8) / 2, medals_top + n // 2 * _MEDAL_ROW, 96, 36))
    return canvas.png()


def _head(canvas: Canvas, card: OfficerCard) -> None:
    ink, width = MUTED if card.dead else colour(card.side), WIDTH - _TEXT_LEFT - _MARGIN
    canvas.box(Box(0, 0, WIDTH, _HEAD), PANEL, radius=0)
    canvas.box(Box(0, _HEAD - 6, WIDTH, 6), ink, radius=0)
    _shoulder_board(canvas, card, Box(_MARGIN, 20, 116, 152))
    canvas.write(fit(card.rank_title.upper(), width, 28, bold=True), (_TEXT_LEFT, 24), ink)
    name = fit(card.name, width, 54, bold=True)
    canvas.write(name, (_TEXT_LEFT, 94 - name.height / 2))
    canvas.write(fit(card.standing, width, 26), (_TEXT_LEFT, 136), MUTED)


def _shoulder_board(canvas: Canvas, card: OfficerCard, box: Box) -> None:
    """The side's emblem, over a stripe for each rank up to Captain, or an Admiral's star."""
    x = box.centre[0]
    corners = [(box.left, box.top + 26), (x, box.top), (box.right, box.top + 26)]
    canvas.polygon([*corners, (box.right, box.bottom), (box.left, box.bottom)], SPACE)
    canvas.polygon([(x + 18 * dx, box.top + 40 + 18 * dy) for dx, dy in emblem(card.side)], colour(card.side))
    if card.rank is Rank.ADMIRAL:
        canvas.polygon(star((x, box.bottom - 42), 38, 16, 5), YELLOW)
        return
    for n in range(card.rank.grade + 1):
        canvas.box(Box(box.left, box.bottom - 19 - 15 * n, box.width, 9), YELLOW, radius=0)


def _counts(canvas: Canvas, deeds: DeedCounts, top: float) -> None:
    counts = {
        "Battles": deeds.battles,
        "Kills": deeds.kills,
        "Captures": deeds.captures,
        "Lives saved": deeds.lives,
        "Missions": deeds.missions,
    }
    step = (_INNER + 8) / len(counts)
    for n, (label, number) in enumerate(counts.items()):
        box = Box(_MARGIN + n * step, top, step - 8, _COUNTS)
        canvas.box(box, PANEL)
        canvas.write(
            fit(str(number), box.width, 46, bold=True), (box.centre[0], top + 8), INK if number else DIM, "centre"
        )
        canvas.write(fit(label, box.width), (box.centre[0], top + 66), MUTED, "centre")


def _medal(canvas: Canvas, medal: Medal, box: Box) -> None:
    stripes = (*medal.ribbon, *reversed(medal.ribbon[:-1]))
    width = box.width / len(stripes)
    for n, stripe in enumerate(stripes):
        red, green, blue = bytes.fromhex(stripe.removeprefix("#"))
        canvas.box(Box(box.left + n * width, box.top, width + 0.5, box.height), (red, green, blue), radius=0)
    name = fit(medal.name, _INNER / 2 - box.width - 20, 26)
    canvas.write(name, (box.right + 12, box.centre[1] - name.height / 2))
