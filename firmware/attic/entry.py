"""The attic in the menus."""

from firmware.graphics import canvas
from firmware.graphics.colours import BLUE, RED, SKY
from firmware.names import screen, sprite, words
from firmware.ui import icons, loader
from firmware.ui.entry import BY_LOT, PREVIEW_SIZE, Choice, Entry, Option, Tutorial
from shared_rules.attic.options import CELLS, IN_STAGES, SIDE, TOGETHER
from shared_rules.attic.stages import LAST_STAGE_TOGETHER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.attic.rules import Attic

MONSTER = Option(
    "monster",
    icons.EYE,
    words("attic.monster"),
    words("attic.about_monster"),
    [Choice(BY_LOT)] + [Choice(cell) for cell in range(CELLS)],
)
TRACK = Option(
    "track",
    sprite("attic.window.plain"),
    words("attic.track"),
    words("attic.about_track"),
    (
        Choice(16, words("attic.medium")),
        Choice(24, words("attic.long")),
        Choice(32, words("attic.longest")),
        Choice(8, words("attic.shortest")),
        Choice(12, words("attic.short")),
    ),
    range(8, 33),
)
WINDOWS_ACROSS = 8


class AtticEntry(Entry):
    cover = sprite("title.attic")
    emblem = sprite("attic.pit.watching")
    title = words("attic.title")
    resume = words("attic.resume")
    rows = (TRACK, MONSTER)
    tutorial = Tutorial(5, {"track": 8})  # so short that its first turns can show Pit
    solo = {"solo": IN_STAGES, "monster": BY_LOT}
    together = {"solo": TOGETHER, "monster": BY_LOT}
    together_goal = sum(range(2, LAST_STAGE_TOGETHER + 2))  # stage 1 has two hungry monsters
    solo_words = words("attic.solo")
    solo_about = words("attic.about_solo")
    solo_unit = words("attic.monsters_found")
    praise = words("attic.praise")
    fans = range(sprite("attic.monster"), sprite("attic.monster") + CELLS)
    pages = (screen("attic.reveal"),)
    preload = ("ui.scene", "attic.layout", "attic.monster", "attic.snacks") + pages
    achievements = "attic.achievements"

    def draw_option(self, name: str, value: int, right: int, y: int, colour: int) -> bool:
        """The first monster's place on the floor."""
        if name != "monster" or value == BY_LOT:
            return False
        for cell in range(CELLS):
            canvas.fill(right - 19 + cell % SIDE * 4, y - 1 + cell // SIDE * 4, 2, 2, colour)
        canvas.fill(right - 21 + value % SIDE * 4, y - 3 + value // SIDE * 4, 6, 6, RED)
        return True

    def draw_preview(self, name: str, value: int, x: int, y: int) -> bool:
        if name == "monster" and value != BY_LOT:
            canvas.draw(sprite("attic.monster") + value, x + 6, y + 6)
        elif name == "track":  # as many windows as there are on the way to Pit
            canvas.draw(sprite("attic.pit.watching"), x + 12, y)
            pitch = PREVIEW_SIZE // WINDOWS_ACROSS
            for field in range(value):
                left = x + field % WINDOWS_ACROSS * pitch
                top = y + PREVIEW_SIZE // 2 + field // WINDOWS_ACROSS * pitch
                canvas.fill(left, top, pitch - 1, pitch - 1, SKY)
                canvas.fill(left + 1, top + 1, pitch - 3, pitch - 3, BLUE)
        else:
            return False
        return True

    def standings(self, game: "Attic") -> list[int]:
        ranking = game.ranking()
        return [game.players - ranking.index(seat) for seat in range(game.players)]

    def ending(self, game: "Attic") -> int:
        return words("attic.ending") if game.stages and game.stages.is_won() else 0

    def memory(self, game: "Attic", seat: int) -> "int | None":
        return loader.load(self.achievements).memory_of(game, seat)


ENTRY = AtticEntry()
