"""Each goal's aim, and the weights that guide the search for it. The weights were tuned by trial."""

import numpy as np

from spellhelper.solver.planner.aims import Aim, Outlook
from spellhelper.solver.planner.game import Game
from spellhelper.solver.planner.structs import Floats
from spellhelper.solver.planner.tilesets import SIDE, TILES, sum_table
from spellhelper.solver.planner.worker import Odds, P

RISK_SHARE = 0.1
_LETTER_OVER_POINTS = 1e6
_TILE_OVER_WORDS = 1e3
_TURN_OVER_HEIGHTS = 1e7
_TIE_BREAK = 1e-3

#                A  B  C  D  E  F  G  H  I  J  K  L  M  N  O  P  Q  R  S  T  U  V  W  X  Y  Z
_AWKWARDNESS = (0, 2, 2, 1, 0, 3, 2, 2, 0, 6, 3, 1, 2, 1, 0, 1, 9, 0, 0, 0, 1, 5, 3, 4, 2, 5)
_BLANK_AWKWARDNESS = 1

P.update(
    beta=0.4,
    p=0.3,
    ease=0.15,
    keep=0.0,
    hold=6.0,
    awk=6.0,
    rough=3.0,
    imb=100.0,
    tile=0.0,
    star=100.0,
    noise=0.3,
    res=0.5,
    sw=12,
    pick=4,
    w=2,
    w2=2,
    keepn=3,
    forget=0.9,
    pen=0.1,
    cutp=0.3,
    win0=2,
    win1=5,
    fw=(3, 40),
    fs=2,
    credit=0.7,
    margin=100,
    hope=6,
    w0=12,
    share=0.35,
    batch=100,
    floor=0.7,
    decay=0.93,
    decay2=0.98,
    c=0.15,
    pow=0.35,
    g0=50,
    g1=2.3,
    g2=0.5,
    slack=1,
    plain=0.08,
    size=0.01,
    horizon=3,
    jitter=2,
    pw=2,
    sawk=2,
    srough=1,
    simb=10,
    edge=0,
    turn=30,
    cawk=0.3,
    crough=0.15,
    cimb=3,
    cj=0.1,
    redo=0.93,
    near=4,
    T=0.01,
    urg=0.03,
    pat=4,
    ml=4,
    most=70,
    stride=3,
    second=0.6,
)


P.update(
    beta=0.5,
    ease=0.2,
    keep=0.02,
    pen=0.25,
    w=3,
    w2=3,
    T=0.02,
    share=0.4,
    pat=5,
    awk=4,
    sw=16,
    win1=6,
    slack=2,
)
P.update(
    pen=1.4,
    forget=0.93,
    bforget=0.9,
    burden=0.5,
    sw0=32,
    credit=0.55,
    margin=1.01,
    g3=0.4,
    redo=0.9,
    lt=2,
    half=15,
    floor=0.8,
    c=0.08,
    stale=25,
    stale0=12,
    champ=3,
    power=18,
)


def aim_for(goal: str, game: Game) -> Aim:
    """A risky word gives up a share of its own reward, and a fee for the plan it may ruin."""
    at_stake = max(1, int(game.value.sum()) * int(game.multiplier[game.star.sum().clip(0, 3)]) / 4)
    match goal:
        case "score":
            return Aim.new(per_point=1, risk_share=RISK_SHARE, risk_fee=at_stake / 2)
        case "clear":
            return Aim.new(tile_fee=_TILE_OVER_WORDS, word_fee=1, risk_fee=0.6)
        case "survive":
            return Aim.new(word_fee=-P["turn"], risk_fee=5)
        case "best-word":
            weights = {"per_point": 1, "risk_fee": at_stake / 2}
        case _:
            per_letter = _LETTER_OVER_POINTS
            weights = {"per_point": 1, "per_letter": per_letter, "risk_fee": per_letter / 4}
    return Aim.new(last_word_only=True, word_fee=_TIE_BREAK, risk_share=RISK_SHARE, **weights)


def awkwardness(game: Game) -> Floats:
    """By tile: how hard it is to be rid of."""
    by_letter = np.full(TILES, float(_BLANK_AWKWARDNESS))
    by_letter[: len(_AWKWARDNESS)] = _AWKWARDNESS
    return by_letter[game.letter]


def scoring_outlook(game: Game, random: np.random.Generator | None = None) -> Outlook:
    """Tiles are worth keeping for longer words; where clearing pays, so is a board that can be."""
    care = min(1.0, 0.15 + (game.low_bonus + game.clear_bonus) / 2000)
    tiles = (
        P["hold"] * game.value
        - care * (P["awk"] * awkwardness(game) + P["tile"])
        + P["star"] * game.star
    )
    if random:
        tiles = tiles + random.normal(0, P["jitter"], TILES)
    return Outlook.new(
        tile_sums=sum_table(tiles),
        roughness=care * P["rough"],
        imbalance=care * P["imb"],
        stranding=game.clear_bonus / 2 + 20,
    )


def clearing_outlook(game: Game, random: np.random.Generator) -> Outlook:
    tiles = 1 + P["cawk"] * awkwardness(game) + random.normal(0, P["cj"], TILES)
    return Outlook.new(
        tile_sums=sum_table(-tiles), roughness=P["crough"], imbalance=P["cimb"], stranding=30
    )


def survival_outlook(game: Game, height: int) -> Outlook:
    heights = np.arange(SIDE + 1.0)
    cost = (
        heights ** P["pw"] * 2 / P["pw"] / 6 ** (P["pw"] - 2) + 1000 * (heights >= height - 1)
    ) * (1 + P["edge"] * np.isin(np.arange(SIDE), [0, game.width - 1]))[:, None]
    return Outlook.new(
        tile_sums=sum_table(-P["sawk"] * awkwardness(game)),
        height_worth=-cost,
        roughness=P["srough"],
        imbalance=P["simb"],
        carry=1,
    )


def odds_for(game: Game, aim: Aim) -> Odds:
    beta, p = P["beta"], P["p"]
    awk = awkwardness(game)
    value = game.value / max(1, game.value.max() / 12)
    return Odds(
        beta / max(1, game.value.max() / 12),
        (1 - p) * np.exp(beta * value * (not aim.per_letter)),
        (1 - p) * np.exp(-P["keep"] * awk),
        p * np.exp(-P["ease"] * (awk - 1)),
    )
