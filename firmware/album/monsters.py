"""Each monster's name and line, and how it is earned."""

from firmware.names import sprite, words
from firmware.saves import achievements
from firmware.saves.seats import robot
from firmware.ui import icons
from firmware.ui.cast import Character
from shared_rules import game


class Monster:
    def __init__(self, name: int, line: int, badge: int, deed: int, amount: int = 0) -> None:
        self.name = name
        self.line = line
        self.badge = badge  # a picture of the deed, for those who cannot read
        self.deed = deed
        self.amount = amount  # for the deed's {n}
        self.rival = b""  # for its {who}


def _prize_of(level: int, name: int, line: int) -> Monster:
    rival = Character(robot(level))
    monster = Monster(name, line, rival.figure, words("album.robot_beaten"))
    monster.rival = rival.name
    return monster


def picture_of(number: int) -> int:
    return sprite("attic.monster") + number


MONSTERS = {
    achievements.FIRST_GAME: Monster(
        words("album.winky"), words("album.about_winky"), icons.FLAG, words("album.first_game")
    ),
    achievements.FIRST_WIN: Monster(
        words("album.chilli"), words("album.about_chilli"), icons.TROPHY, words("album.first_win")
    ),
    achievements.FULL_TABLE: Monster(
        words("album.prickle"),
        words("album.about_prickle"),
        icons.PLAYERS,
        words("album.full_table"),
    ),
    achievements.TEN_GAMES: Monster(
        words("album.trio"),
        words("album.about_trio"),
        icons.AGAIN,
        words("album.ten_games"),
        achievements.MANY_GAMES,
    ),
    achievements.WINS_IN_TWO_GAMES: Monster(
        words("album.flitter"),
        words("album.about_flitter"),
        sprite("common.crown"),
        words("album.wins_in_two_games"),
    ),
    achievements.HUNGRY_IN_A_ROW: Monster(
        words("album.lulu"),
        words("album.about_lulu"),
        sprite("common.deed.row"),
        words("album.hungry_in_a_row"),
        achievements.ROW_OF_HUNGRY,
    ),
    achievements.BIG_BURP: Monster(
        words("album.frosty"),
        words("album.about_frosty"),
        sprite("common.deed.burp"),
        words("album.big_burp"),
        achievements.SNACKS_FOR_A_BIG_BURP,
    ),
    achievements.BONE_KEPT: Monster(
        words("album.stripes"),
        words("album.about_stripes"),
        sprite("common.deed.bone"),
        words("album.bone_kept"),
    ),
    achievements.SHARP_MEMORY: Monster(
        words("album.clank"),
        words("album.about_clank"),
        icons.BRAIN,
        words("album.sharp_memory"),
        achievements.SHARP_PER_CENT,
    ),
    achievements.EARLY_STAGE: Monster(
        words("album.hopper"),
        words("album.about_hopper"),
        sprite("common.deed.steps"),
        words("album.early_stage"),
        achievements.EARLY_STAGES,
    ),
    achievements.LATE_STAGE: Monster(
        words("album.finn"),
        words("album.about_finn"),
        sprite("common.deed.summit"),
        words("album.late_stage"),
        achievements.LATE_STAGES,
    ),
    achievements.TALL_STACK: Monster(
        words("album.bruno"),
        words("album.about_bruno"),
        sprite("common.deed.tall_stack"),
        words("album.tall_stack"),
        achievements.COLOURS_OF_A_TALL_STACK,
    ),
    achievements.FULL_STACK: Monster(
        words("album.swampy"),
        words("album.about_swampy"),
        sprite("common.deed.full_stack"),
        words("album.full_stack"),
        achievements.COLOURS_OF_A_FULL_STACK,
    ),
    achievements.RICH_TURN: Monster(
        words("album.nibbles"),
        words("album.about_nibbles"),
        sprite("common.deed.gums"),
        words("album.rich_turn"),
        achievements.GUMS_OF_A_RICH_TURN,
    ),
    achievements.LONG_RIDE: Monster(
        words("album.king_gulp"),
        words("album.about_king_gulp"),
        sprite("common.deed.pipe"),
        words("album.long_ride"),
        achievements.STATIONS_OF_A_LONG_RIDE,
    ),
    achievements.CLEAR_WIN: Monster(
        words("album.pumpkin"),
        words("album.about_pumpkin"),
        sprite("common.icon.lead"),
        words("album.clear_win"),
        achievements.POINTS_TO_SPARE,
    ),
    achievements.SOLO_POINTS: Monster(
        words("album.boo"),
        words("album.about_boo"),
        icons.SOLO,
        words("album.solo_points"),
        achievements.GOOD_SOLO_POINTS,
    ),
    achievements.BLIP_BEATEN: _prize_of(
        game.ROBOT1, words("album.patch"), words("album.about_patch")
    ),
    achievements.DIZZY_BEATEN: _prize_of(game.ROBOT2, words("album.zib"), words("album.about_zib")),
    achievements.RUSTY_BEATEN: _prize_of(
        game.ROBOT3, words("album.spotty"), words("album.about_spotty")
    ),
    achievements.GIZMO_BEATEN: _prize_of(
        game.ROBOT4, words("album.bolts"), words("album.about_bolts")
    ),
    achievements.SPARKY_BEATEN: _prize_of(
        game.ROBOT5, words("album.sizzle"), words("album.about_sizzle")
    ),
    achievements.TURBO_BEATEN: _prize_of(
        game.ROBOT6, words("album.grandpa"), words("album.about_grandpa")
    ),
    achievements.NOVA_BEATEN: _prize_of(
        game.ROBOT7, words("album.snip"), words("album.about_snip")
    ),
    achievements.PROFESSOR_BEATEN: _prize_of(
        game.ROBOT8, words("album.twinkle"), words("album.about_twinkle")
    ),
}
