"""Each goal's objective, and the weights that guide the search for it, which were set by trial."""

import numpy as np

from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY, PROBABILITY_BY_GRADE
from spellhelper.solver.planner.kernels.encoding import MAX_WORD, RISK_GRADES, EncodedGame
from spellhelper.solver.planner.kernels.structs import Floats
from spellhelper.solver.planner.kernels.tilesets import TILES, sum_table
from spellhelper.solver.planner.kernels.worth import Heuristic, Objective
from spellhelper.solver.planner.strategy.worker import FateWeights

_FREE_PROBABILITY = 0.01
"""Even common words are refused so often. No plan can avoid that, so it is not charged for."""
_STRANDED_SHARE = 0.5
"""The part of a long word's score that a new plan cannot make up for, once it is refused."""
_STAKE = 4
"""What any refusal may ruin of the plan around it, as a multiple of all tile value times stars."""

_LETTER_OVER_POINTS = 1e6
_TILE_OVER_WORDS = 1e3
_TIE_BREAK = 1e-3
_WORDS_PER_REFUSAL, _LESS_THAN_A_WORD = 20, 0.6
"""For `clear`, a risky word's fee in words, by its probability of a refusal and at most."""

#               A  B  C  D  E  F  G  H  I  J  K  L  M  N  O  P  Q  R  S  T  U  V  W  X  Y  Z
_AWKWARDNESS = (0, 2, 2, 1, 0, 3, 2, 2, 0, 6, 3, 1, 2, 1, 0, 1, 9, 0, 0, 0, 1, 5, 3, 4, 2, 5)
_USUAL_AWKWARDNESS = 1
_USUAL_TOP_VALUE = 12
_USUAL_BONUS = 2000

_LATER_LENGTH = 4
"""What each point of value of a tile that is kept can be expected to score later."""
_LATER_STAR = 300
_SHARPNESS = 0.75
_REMOVAL_PROBABILITY = 0.27
_REMOVAL_COST = 0.2
_LEAVING_COST = 0.02
"""These two cut the log of a tile's weight, for each step of awkwardness."""


def objective_for(goal: str, game: EncodedGame) -> Objective:
    """A word is charged what its refusal is expected to lose. A doubtful one counts as lost."""
    refusal = np.zeros(RISK_GRADES)
    is_charged = np.array(PROBABILITY_BY_GRADE) > _FREE_PROBABILITY
    refusal[: len(PROBABILITY_BY_GRADE)] = PROBABILITY_BY_GRADE * is_charged
    stars = min(int(game.star.sum()), MAX_WORD)
    risk_fee = refusal * _STAKE * abs(int(game.value.sum()) * int(game.multiplier[stars]))
    risk_share = _STRANDED_SHARE * np.where(refusal < DOUBTFUL_PROBABILITY, refusal, 1)
    match goal:
        case "score":
            return Objective.new(per_point=1, risk_share=risk_share, risk_fee=risk_fee)
        case "clear":
            fees = np.minimum(refusal * _WORDS_PER_REFUSAL, _LESS_THAN_A_WORD)
            return Objective.new(tile_fee=_TILE_OVER_WORDS, word_fee=1, risk_fee=fees)
    per_letter = _LETTER_OVER_POINTS if goal == "longest-word" else 0
    return Objective.new(
        per_point=1,
        per_letter=per_letter,
        last_word_only=True,
        word_fee=_TIE_BREAK,
        risk_share=risk_share,
        risk_fee=refusal * per_letter if per_letter else risk_fee,
    )


def scoring_heuristic(game: EncodedGame, random: np.random.Generator | None = None) -> Heuristic:
    """Tiles are worth keeping for longer words; where clearing pays, so is a board that can be."""
    care = min(1.0, 0.15 + (game.low_bonus + game.clear_bonus) / _USUAL_BONUS)
    star_gain = _LATER_STAR * float(game.multiplier[1] > game.multiplier[0])
    tiles = _LATER_LENGTH * game.value + star_gain * game.star - 4 * care * _awkwardness(game)
    return Heuristic.new(
        tile_sums=sum_table(tiles + random.normal(0, 2, TILES) if random else tiles),
        roughness=3 * care,
        imbalance=100 * care,
        stranding=20 + game.clear_bonus / 2,
    )


def clearing_heuristic(game: EncodedGame, random: np.random.Generator) -> Heuristic:
    """In tiles, roughly: the fewer the better, and the easier to clear."""
    tiles = 1 + 0.3 * _awkwardness(game) + random.normal(0, 0.1, TILES)
    return Heuristic.new(tile_sums=sum_table(-tiles), roughness=0.3, imbalance=3, stranding=30)


def fate_weights(game: EncodedGame, objective: Objective) -> FateWeights:
    """How to appraise chosen words. For the longest word, what it sweeps up does not matter."""
    sharpness = _SHARPNESS * _USUAL_TOP_VALUE / max(np.abs(game.value).max(), _USUAL_TOP_VALUE)
    awkwardness, stays = _awkwardness(game), 1 - _REMOVAL_PROBABILITY
    return FateWeights(
        sharpness,
        if_swept=stays * np.exp(sharpness * game.value * (not objective.per_letter)),
        if_kept=stays * np.exp(-_LEAVING_COST * awkwardness),
        if_removed=_REMOVAL_PROBABILITY
        * np.exp(-_REMOVAL_COST * (awkwardness - _USUAL_AWKWARDNESS)),
    )


def _awkwardness(game: EncodedGame) -> Floats:
    """By tile: how hard it is to be rid of. Blanks are usual, and numbered tiles harder."""
    by_letter = np.full(256, float(_USUAL_AWKWARDNESS))
    by_letter[: len(_AWKWARDNESS)] = _AWKWARDNESS
    numbers = game.shortest.astype(float) - game.min_length
    by_tile: Floats = by_letter[game.letter] + numbers.clip(0, 6)
    return by_tile
