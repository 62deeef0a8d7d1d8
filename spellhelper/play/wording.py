"""The sentences about moves, plans and games. Each stands once, for every front end."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from spellhelper.advice import ADD_A_ROW, Advice, points
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.line import Basis, Line, Turn, TurnKind
from spellhelper.play.planning import GOALS, PlanSearch
from spellhelper.play.view import MoveView, PlanView, SearchView, StepView, TurnView
from spellhelper.play.word_choice import VOCABULARIES
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY
from spellhelper.solver.rules import MODES, Move

HELP_LEVELS = {"best": "Best word", "plan": "Plan", "hint": "Hint", "quiet": "Quiet"}
OPTIONS = {
    "rules": {"auto": "Automatic", **{name: edition.title for name, edition in BY_NAME.items()}},
    "mode": {"auto": "Automatic", **{mode: mode.capitalize() for mode in MODES}},
    "vocabulary": {name: name.capitalize() for name in VOCABULARIES},
    "help": HELP_LEVELS,
    "goal": GOALS,
}
PASSED, UNIDENTIFIED = "(a row added)", "(not identified)"
_EVENTS = {
    TurnKind.START: "Start",
    TurnKind.UNIDENTIFIED: UNIDENTIFIED,
    TurnKind.ROWS: "(new rows)",
    TurnKind.CORRECTION: "(tiles corrected)",
}
_JOINED = (TurnKind.WORD, TurnKind.ROWS), (TurnKind.CORRECTION, TurnKind.CORRECTION)


def check_option(name: str, value: str) -> None:
    if value not in OPTIONS[name]:
        raise InputError(f"{value[:40]!r} is no choice of {name}: use {', '.join(OPTIONS[name])}.")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def with_bonus(bonus: int) -> str:
    """What follows a total that includes an end bonus."""
    return f", with a bonus of {bonus:,}" if bonus else ""


# Moves


def move_view(advice: Advice, move: Move, revealed: int | None = None) -> MoveView:
    letters, length = move.word[:revealed], len(move.word)
    is_whole = len(letters) == length
    return MoveView(
        label=letters.upper() if is_whole else f"{letters.upper().ljust(length, '-')} ({length})",
        letters=letters,
        length=length,
        points=advice.points(move),
        path=move.path[:revealed],
        cleared=move.cleared if is_whole else (),
        fatal=move.fatal,
        notes=tuple(advice.notes(move)),
    )


# Plans


def plan_view(
    guide: Guide, at: Advice, done: int = 0, score: int = 0, *, spoil: bool = True
) -> PlanView:
    """`at` and `score` are the game's, once `done` of the plan's moves have been played."""
    plan, count = guide.plan, len(guide.plan.moves)
    before = score - sum(move.score for move in plan.moves[:done])
    has_hidden = any(tile.is_hidden for _, tile in guide.start.items())

    def shown(number: int) -> str:
        return points(number, estimated=guide.rules.estimated or has_hidden)

    view = PlanView(
        done=done,
        count=count,
        total=before + plan.total,
        place=f"Step {done + 1} of {count}" if done < count else "The plan is finished",
        heading=f"Heading for {shown(before + plan.total)}",
    )
    if guide.is_one_turn:
        view = replace(view, place="This turn", heading="")
    if not spoil:
        return view
    steps = zip(plan.moves, guide.purposes, strict=True)
    view = replace(view, steps=tuple(StepView(m.word.upper(), shown(m.score), p) for m, p in steps))
    if guide.is_one_turn:
        reason = plan.reason and f"{plan.reason[0].upper()}{plan.reason[1:]}."
        turn = f"Play {plan.moves[0].word.upper()}" if count else ADD_A_ROW
        return replace(view, summary=f"{turn}. {reason}".strip(), purpose=reason)

    def headline(other: Guide) -> str:
        best = other.plan.best_move
        return f"{best.word.upper()} for {shown(best.score)}" if best else ""

    word = plan.best_move.word if plan.best_move else ""
    bonus = with_bonus(plan.bonus)
    left = f"Tiles left: {plan.tiles_left}." if plan.tiles_left else "The board is cleared."
    risk = ""
    if (probability := guide.refusal_probability(at.lexicon, done)) >= DOUBTFUL_PROBABILITY:
        odds = f"about 1 in {max(2, round(1 / probability))}"
        risk = f"The game refuses {odds} words like {word.upper()}."
        if plan.if_refused is not None:
            risk += f" Then you would end near {shown(before + plan.if_refused)}."
    stakes = [headline(guide)] * guide.is_best_word_ahead(done)
    stakes += [f"the bonus of {plan.bonus:,}"] * bool(plan.bonus and done < count)
    purpose = guide.purposes[done] if done < count else ""
    return replace(
        view,
        summary=f"Total {shown(view.total)}{bonus}. {left}{' Proven best.' * plan.proven}",
        best_word=word,
        headline=word and f"Best word: {headline(guide)}.",
        risk=risk,
        purpose=purpose and f"This word {purpose}.",
        at_stake=f"Leaving the plan risks {' and '.join(stakes)}." if stakes else "",
        saved=guide.saved(done),
        saved_key=f"Marked tiles are saved for {word.upper()}." if guide.saved(done) else "",
        others=tuple(
            f"{shown(before + other.plan.total)} with {headline(other)}"
            + " (may be refused)" * (other.refusal_probability(at.lexicon) >= DOUBTFUL_PROBABILITY)
            for other in ([] if done else guide.alternatives(at.lexicon))
        ),
    )


def search_view(search: PlanSearch, score: int = 0) -> SearchView:
    best, is_under_way = search.best, search.is_under_way
    text = "Planning" if is_under_way else "Getting the planner ready, which takes a while once"
    if best and not best.is_one_turn:
        total = points(score + best.plan.total, estimated=best.rules.estimated)
        text += f": {total} so far, in {counted(len(best.plan.moves), 'word')}"
    return SearchView(f"{text}.", is_under_way)


# Games


def score_line(line: Line, bonus: int) -> str:
    total = points(line.score, estimated=line.is_estimate)
    doubt = " (unsure)" * (not line.is_score_sure and not line.is_estimate)
    return f"Score {total}{doubt}{f' + bonus {bonus:,}' * bool(bonus)}"


def score_note(line: Line) -> str:
    last = next((turn for turn in reversed(line.turns) if turn.move), line.last)
    if line.disputed is not None:
        return f"The game seems to show {line.disputed:,}. Its next word will tell."
    if line.undecided:
        words = _either(line.turns[line.undecided - 1])
        return f"That was {words}, for different points: choose the word that you played."
    if last.move and last.is_overruled and last.is_score_sure:
        ours = f"our rules give {last.move.score:,}"
        return f"The game gave {last.score:,} for {_either(last)}, where {ours}. Its score counts."
    if not line.confirmed and not line.turns[0].is_score_sure:
        return "This game was under way: its earlier points count once its score can be read."
    return ""


def summary(line: Line) -> str:
    """A game in a sentence, or nothing before its first word."""
    if not (best := line.best_turn):
        return ""
    total = points(line.total, estimated=line.is_estimate)
    bonus = with_bonus(line.bonus)
    return (
        f"{total} points from {counted(len(line.played), 'word')}{bonus}. The best was "
        f"{best.words[0].upper()}, for {points(best.score, estimated=line.rules.estimated)}."
    )


def carrying_on(line: Line, step: tuple[Guide, int] | None) -> str:
    """What is said when a board has found its place in a game."""
    is_on_plan = step and not step[0].is_one_turn and step[1] < len(step[0].plan.moves)
    place = f", at step {step[1] + 1}" if step and is_on_plan else ""
    return f"Carrying on with your game{place}." if line.has_moves else ""


def way_back(game: Game) -> str:
    words = counted(len(game.main.played), "word")
    return f"Back to your game: {words}, {points(game.main.total, estimated=game.main.is_estimate)}"


def turn_labels(line: Line) -> Iterator[tuple[int, str]]:
    """Each turn's count and label. A word and its row are one, as is a run of corrections."""
    earlier = line.turns[0].score
    labels = {1: _EVENTS[TurnKind.START] + f", at {earlier:,}" * bool(earlier)}
    for count, (before, turn) in enumerate(pairwise(line.turns), start=2):
        is_joined = (before.kind, turn.kind) in _JOINED
        labels[count] = labels.pop(count - 1) if is_joined else _label(line, turn)
    return iter(labels.items())


def history(game: Game) -> tuple[TurnView, ...]:
    index, here = game.cursor
    line = game.lines[index]
    labels = dict(turn_labels(line))
    here = min(count for count in labels if count >= here)
    return tuple(
        TurnView(labels[n], index, n, n == here, choices(line.turns[first]))
        for first, n in pairwise([0, *labels])
    )


def choices(turn: Turn) -> tuple[str, ...]:
    return tuple(f"{move.word.upper()} {move.score:,}" for move in turn.choices)


def lines(game: Game) -> tuple[TurnView, ...]:
    views = [
        TurnView(
            f"{'Variation' if index else 'Main line'}: {counted(len(line.played), 'word')}, "
            f"{points(line.total, estimated=line.is_estimate)}",
            index,
            len(line),
            index == game.cursor.line,
        )
        for index, line in enumerate(game.lines)
        if index in (0, game.cursor.line) or line.played != game.main.played[: len(line.played)]
    ]
    return tuple(views) if len(views) > 1 else ()


def _either(turn: Turn) -> str:
    words = [word.upper() for word in turn.words]
    return " or ".join(words if len(words) <= 3 else [*words[:2], "another"])


def _label(line: Line, turn: Turn) -> str:
    if turn.words:
        score = points(
            turn.score, estimated=line.rules.estimated and turn.basis is not Basis.SCREEN
        )
        return f"{_either(turn)} {score}{'?' * (not turn.is_score_sure)}"
    is_pass = turn.kind is TurnKind.ROWS and line.rules.mode != "rush"
    return PASSED if is_pass else _EVENTS[turn.kind]
