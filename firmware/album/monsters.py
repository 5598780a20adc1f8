"""Each monster's name, line and act, and how it is earned."""

from firmware.album import acts
from firmware.names import sprite, words
from firmware.saves import achievements as needs
from firmware.saves.seats import MONSTER_FIGURES, ROBOTS, Seat
from firmware.ui import icons
from firmware.ui.cast import Character

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# fmt: off
CHARACTERS: "tuple[tuple[int, int, Any, Any], ...]" = (
    (words("album.winky"), words("album.about_winky"), acts.CHOMP, acts.EATEN),
    (words("album.chilli"), words("album.about_chilli"), acts.BLOW, acts.PUFFED),
    (words("album.prickle"), words("album.about_prickle"), acts.SHIVER, acts.HELD),
    (words("album.trio"), words("album.about_trio"), acts.SWAY, acts.JUGGLED),
    (words("album.flitter"), words("album.about_flitter"), acts.FLY, acts.JUGGLED),
    (words("album.lulu"), words("album.about_lulu"), acts.CHOMP, acts.EATEN),
    (words("album.frosty"), words("album.about_frosty"), acts.BLOW, acts.PUFFED),
    (words("album.stripes"), words("album.about_stripes"), acts.HIDE, acts.HELD),
    (words("album.clank"), words("album.about_clank"), acts.CHOMP, acts.EATEN),
    (words("album.hopper"), words("album.about_hopper"), acts.JUMP, acts.CIRCLING),
    (words("album.finn"), words("album.about_finn"), acts.SWAY, acts.RISING),
    (words("album.bruno"), words("album.about_bruno"), acts.BLOW, acts.ON_ITS_HORNS),
    (words("album.swampy"), words("album.about_swampy"), acts.SWAY, acts.CIRCLING),
    (words("album.nibbles"), words("album.about_nibbles"), acts.CHOMP, acts.HELD),
    (words("album.king_gulp"), words("album.about_king_gulp"), acts.CHOMP, acts.EATEN),
    (words("album.pumpkin"), words("album.about_pumpkin"), acts.SHIVER, acts.HELD),
    (words("album.boo"), words("album.about_boo"), acts.HIDE, acts.RISING),
    (words("album.patch"), words("album.about_patch"), acts.JUMP, acts.HELD),
    (words("album.zib"), words("album.about_zib"), acts.FLY, acts.RISING),
    (words("album.spotty"), words("album.about_spotty"), acts.SWAY, acts.FALLING),
    (words("album.bolts"), words("album.about_bolts"), acts.SHIVER, acts.ON_ITS_HORNS),
    (words("album.sizzle"), words("album.about_sizzle"), acts.BLOW, acts.HELD),
    (words("album.grandpa"), words("album.about_grandpa"), acts.DOZE, acts.RISING),
    (words("album.snip"), words("album.about_snip"), acts.SCUTTLE, acts.HELD),
    (words("album.twinkle"), words("album.about_twinkle"), acts.JUMP, acts.PUFFED),
)
# A picture for those who cannot read, the words, and their number. The robots' follow these.
ACHIEVEMENTS = (
    (icons.FLAG, words("album.first_game"), 0),
    (icons.TROPHY, words("album.first_win"), 0),
    (icons.PLAYERS, words("album.full_table"), 0),
    (icons.AGAIN, words("album.ten_games"), needs.MANY_GAMES),
    (sprite("common.crown"), words("album.wins_in_two_games"), 0),
    (sprite("common.achievement.row"), words("album.hungry_in_a_row"), needs.ROW_OF_HUNGRY),
    (sprite("common.achievement.burp"), words("album.big_burp"), needs.SNACKS_FOR_A_BIG_BURP),
    (sprite("common.achievement.bone"), words("album.bone_kept"), 0),
    (icons.BRAIN, words("album.sharp_memory"), needs.SHARP_PER_CENT),
    (sprite("common.achievement.steps"), words("album.early_stage"), needs.EARLY_STAGES),
    (sprite("common.achievement.summit"), words("album.late_stage"), needs.LATE_STAGES),
    (sprite("common.achievement.tall_stack"), words("album.tall_stack"),
        needs.COLOURS_OF_A_TALL_STACK),
    (sprite("common.achievement.full_stack"), words("album.full_stack"),
        needs.COLOURS_OF_A_FULL_STACK),
    (sprite("common.achievement.gums"), words("album.rich_turn"), needs.GUMS_OF_A_RICH_TURN),
    (sprite("common.achievement.pipe"), words("album.long_ride"), needs.STATIONS_OF_A_LONG_RIDE),
    (sprite("common.icon.lead"), words("album.clear_win"), needs.POINTS_TO_SPARE),
    (icons.SOLO, words("album.solo_points"), needs.GOOD_SOLO_POINTS),
)
# fmt: on


class Monster:
    def __init__(self, number: int) -> None:
        self.name, self.line, self.moves, self.toy = CHARACTERS[number]
        self.rival = b""  # for the achievement's {who}
        if number < needs.BLIP_BEATEN:
            self.badge, self.achievement, self.amount = ACHIEVEMENTS[number]
        else:
            robot = Character(Seat(ROBOTS[number - needs.BLIP_BEATEN]))
            self.badge, self.achievement, self.amount = robot.figure, words("album.robot_beaten"), 0
            self.rival = robot.name
        self.figure = 0  # if it can be played as
        if number in needs.WITH_A_FIGURE:
            self.figure = Character(Seat(MONSTER_FIGURES[needs.WITH_A_FIGURE.index(number)])).figure
