from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.games.fullthrust.pictures.drawn_cards import cards_drawn
from bot.games.fullthrust.pictures.ship_sheet import ship_sheet
from bot.pictures.bands import MARGIN
from bot.pictures.canvas import BLUE, DIM, INK, ORANGE, SMALLEST_TEXT, WIDTH, Canvas, fit
from bot.pictures.icons import QUERY, has_drawing, icon
from rules.cards.symbols import stock_symbols
from rules.cards.threshold_deck import Card, make_deck
from rules.core.events import Ref
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import UNKNOWN, Edition, System, catalogue, core_systems, numbered
from rules.fullthrust.events import CardRead, CardsDrawn, RowHit
from rules.fullthrust.ship import FullThrustShip

ROW = ("Screen", "PDAF", "A", "Thrust", "Missile")


def ft_ship(systems=("screen", "submunition", "drive"), state=None, **design):
    fitted = numbered(System.of(system) if isinstance(system, str) else system for system in systems)
    plain = {"edition": Edition.SECOND, "thrust": 4, "rows": (3, 3, 3)}
    built = FullThrustDesign(name="Trial", points=1, ship_class="cruiser", systems=fitted, **plain | design)
    return FullThrustShip(id=1, design=built, **state or {})


def sheet(*args, **kwargs):
    return ship_sheet("Hood", "Heavy cruiser", ft_ship(*args, **kwargs))


def cards(*reads, ftl_explosion=False, name="Hood"):
    ship = Ref(what="ship", id=1, name=name)
    return cards_drawn(CardsDrawn(ship=ship, cause="hull-rows", rows=(1,), cards=reads, ftl_explosion=ftl_explosion))


def read(row=ROW, column=None, tag="A1"):
    hit = None if column is None else RowHit(column=column, system=tag)
    return CardRead(card=Card(number=7, rows=(row,)), hits=(hit,))


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


def where(png, colour):
    """A mask of the pixels of this colour, allowing for what the palette does to it."""
    picture = opened(png)
    off = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).convert("L")
    return off.point(lambda level: 255 * (level < 10))


def area(mask):
    return mask.histogram()[255]


def assert_inside_margins(png):
    picture = opened(png)
    off = ImageChops.difference(picture, Image.new("RGB", picture.size, picture.getpixel((0, 0))))
    left, top, right, bottom = off.getbbox()
    assert picture.width == WIDTH
    assert min(left, top, picture.width - right, picture.height - bottom) >= MARGIN - 2


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that is drawn, with its lines joined."""
    texts = []
    write = Canvas.write

    def record(canvas, text, *args, **kwargs):
        texts.append(" ".join(text.lines))
        write(canvas, text, *args, **kwargs)

    monkeypatch.setattr(Canvas, "write", record)
    return texts


def test_text_wraps_then_shrinks_then_is_cut_short():
    wrapped = fit("Queen Elizabeth", 200, 40, lines=2)
    assert (wrapped.lines, wrapped.size) == (("Queen", "Elizabeth"), 40)
    shrunk = fit("Queen Elizabeth", 200, 40)
    assert shrunk.lines == ("Queen Elizabeth",)
    assert shrunk.width <= 200
    cut = fit("Queen Elizabeth", 100, 40)
    assert cut.size == SMALLEST_TEXT
    assert cut.lines[0].endswith("…")
    assert cut.width <= 100


def test_every_stock_symbol_and_core_system_has_a_drawing_unlike_the_rest():
    symbols = [*stock_symbols(), *(system.symbol for system in core_systems())]
    assert [symbol for symbol in symbols if not has_drawing(symbol)] == []
    shapes = {symbol: icon(symbol, 26, INK).getchannel("A") for symbol in (*symbols, QUERY)}
    for one, other in combinations(shapes, 2):
        assert ImageStat.Stat(ImageChops.difference(shapes[one], shapes[other])).mean[0] > 25, (one, other)


def test_icon_takes_its_size_and_ink():
    picture = icon("Thrust", 120, (200, 0, 0))
    assert picture.size == (120, 120)
    assert picture.getpixel((60, 30)) == (200, 0, 0, 255)
    assert picture.getpixel((0, 0))[3] == 0


def test_other_symbols_are_lettered_with_their_initials():
    def shape(symbol):
        return icon(symbol, 40, INK).tobytes()

    assert shape("Photon bomb") == shape("pulse blaster") != shape("Glitter")
    assert shape("") == shape("***") == shape(QUERY)


def test_each_point_of_damage_crosses_off_one_more_box():
    none, one, two = (area(where(sheet(state={"damage": damage}), ORANGE)) for damage in range(3))
    assert none == 0 < one
    assert two == pytest.approx(2 * one, rel=0.1)


def test_lost_armour_is_crossed_off():
    whole, holed = (sheet(armour=4, state={"armour_lost": lost}) for lost in (0, 1))
    assert area(where(holed, BLUE)) == pytest.approx(area(where(whole, BLUE)) * 3 / 4, rel=0.05)
    assert area(where(holed, ORANGE)) > 0


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        ((1,), []),
        ((1, 1, 0, 0), ["6"]),
        ((2, 2, 2, 2), ["6", "5+", "4+"]),
        ((2,) * 5, ["6", "5+", "4+", "4+"]),
    ],
)
def test_every_hull_row_but_the_last_ends_in_its_threshold_number(written, rows, numbers):
    sheet(rows=rows)
    assert [text for text in written if text == "6" or text.endswith("+")] == numbers


def test_crew_factors_are_starred_and_a_shared_box_says_how_many(written, monkeypatch):
    stars = []
    monkeypatch.setattr(Canvas, "polygon", lambda canvas, points, fill: stars.append(points))
    sheet(edition=Edition.FLEET_BOOK, rows=(3, 3, 3, 2), crew_factors=5)
    assert len(stars) == 3
    assert "2★" in written


@pytest.mark.parametrize("edition", Edition)
def test_only_fleet_book_ships_show_core_systems(written, edition):
    sheet(edition=edition)
    assert ("Power-core" in written) == (edition is Edition.FLEET_BOOK)


def test_knocked_out_system_is_crossed_out_and_a_spent_one_only_dimmed(monkeypatch):
    crosses = []
    monkeypatch.setattr(Canvas, "cross", lambda canvas, *args: crosses.append(args))
    assert area(where(sheet(state={"spent": ("Sub1",)}), DIM)) > area(where(sheet(), DIM)) + 300
    assert not crosses
    sheet(state={"lost": ("Sub1",)})
    assert crosses


@pytest.mark.parametrize(
    ("thrust", "hits", "figure", "halved"),
    [(6, 1, "3 of 6", True), (6, 2, "0 of 6", False), (1, 1, "0 of 1", False)],
)
def test_drive_is_shown_halved_only_while_it_has_thrust_left(written, thrust, hits, figure, halved):
    sheet(thrust=thrust, state={"lost": ("Drive",) * hits})
    assert figure in written
    assert ("halved" in written) == halved


@pytest.mark.parametrize("edition", Edition)
def test_arc_rose_has_the_bow_at_the_top_and_starboard_at_the_right(edition):
    def lit(*arcs):
        return where(sheet([System.of("needle-beam").replace(arcs=arcs)], edition=edition), BLUE)

    rose, bow, starboard = lit(*edition.arcs), lit("F"), lit(edition.arcs[1])
    left, top, right, bottom = rose.getbbox()
    assert bow.getbbox()[3] < (top + bottom) / 2
    assert starboard.getbbox()[0] > (left + right) / 2
    assert area(bow) == pytest.approx(area(rose) / len(edition.arcs), rel=0.15)


def test_unknown_system_shows_its_name_under_a_question_mark(written, monkeypatch):
    symbols = []
    monkeypatch.setattr(
        "bot.games.fullthrust.pictures.system_tiles.icon",
        lambda symbol, *args: symbols.append(symbol) or icon(symbol, *args),
    )
    sheet([System(type=UNKNOWN, name="graser class 2")])
    assert symbols == [QUERY]
    assert "graser class 2" in written


@pytest.mark.parametrize("name", ["W" * 60, "The Most Serene and Imperial Starship Unreasonable Behaviour"])
def test_long_names_stay_whole_and_inside_the_margins(written, name):
    assert_inside_margins(ship_sheet(name, name, ft_ship([System(type=UNKNOWN, name=name)] * 3)))
    assert [text.replace(" ", "") for text in written].count(name.replace(" ", "")) == 5
    event = CardRead(card=Card(number=130, special="event"), hits=(), event=name)
    assert_inside_margins(cards(read((name,) * 5, 0, "W" * 14), read(ROW, 4, "W" * 14), event, name=name))


def test_largest_ship_shows_every_system_inside_the_margins(written):
    types = [type for type, spec in catalogue().items() if spec.role not in ("drive", "core")]
    ship = ft_ship((types * 6)[:200], edition=Edition.FLEET_BOOK, rows=(250,) * 4, armour=100, crew_factors=50)
    assert_inside_margins(ship_sheet("Leviathan", "", ship))
    assert {system.tag for system in ship.design.systems} <= set(written)


@pytest.mark.parametrize("column", [0, 2, 4])
def test_card_marks_the_column_hit_and_dims_only_those_before_it(written, column):
    png = cards(read(column=column))
    left, top, right, _ = where(png, ORANGE).getbbox()
    assert (left + right) // 2 * 5 // WIDTH == column
    dimmed = where(png, DIM)
    assert area(dimmed.crop((0, top, left, top + 60))) >= 300 * column
    assert area(dimmed.crop((right, top, WIDTH, top + 60))) < 150
    assert "A1 hit" in written


def test_row_with_no_match_says_so(written):
    assert area(where(cards(read()), ORANGE)) == 0
    assert "No match: no effect" in written


@pytest.mark.parametrize(
    ("special", "event", "words"),
    [
        ("no effect", None, "No effect"),
        ("draw 2", None, "Draw 2 more cards"),
        ("draw 3", None, "Draw 3 more cards"),
        ("event", "Mutiny", "Event: Mutiny"),
        ("event", None, "Event: kept for later"),
    ],
)
def test_special_card_says_what_it_does(written, special, event, words):
    cards(CardRead(card=Card(number=120, special=special), hits=(), event=event))
    assert written[-2:] == ["Card 120", words]


@pytest.mark.parametrize(("last", "option", "warned"), [("FTL", True, True), ("FTL", False, False), ("B", True, False)])
def test_card_showing_ftl_warns_of_the_explosion_under_that_option(written, last, option, warned):
    cards(read((*ROW[:4], last)), ftl_explosion=option)
    assert ("A lost FTL drive explodes on a 6" in written) == warned


def test_long_chain_shows_every_card_and_cuts_no_stock_label_short(written):
    chain = make_deck(stock_symbols())[40:65]
    assert_inside_margins(cards(*(CardRead(card=card, hits=(None,) * len(card.rows)) for card in chain)))
    assert {f"Card {card.number}" for card in chain} <= set(written)
    assert not [text for text in written if text.endswith("…")]


def test_threads_draw_the_same_bytes():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: sheet(), range(8))) == {sheet()}
