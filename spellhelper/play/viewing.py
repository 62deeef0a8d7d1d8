"""Making the view of a game."""

from __future__ import annotations

from dataclasses import replace

from spellhelper.advice import ADD_A_ROW, rules_line
from spellhelper.play import wording
from spellhelper.play.adviser import Adviser
from spellhelper.play.rules_choice import assumption
from spellhelper.play.teaching import corrected_glyph
from spellhelper.play.view import GameView, SettingsView
from spellhelper.play.word_choice import WORDNIK_OFFER, WordChoice
from spellhelper.settings import Settings
from spellhelper.sources import Source
from spellhelper.words.definitions import meaning


def game_view(
    adviser: Adviser,
    words: WordChoice,
    settings: Settings,
    source: Source | None,
    top: int | None,
    *,
    has_taught: bool,
) -> GameView:
    game, at, step, revealed = adviser.game, adviser.position, adviser.step, adviser.revealed
    line, chosen, is_answer = game.line, adviser.chosen, revealed is None
    advice = at.advice() if revealed == 0 else adviser.suggested(top and max(top, chosen + 1))
    should_pass = revealed != 0 and adviser.should_pass
    hint = advice.moves[chosen] if advice.moves and not should_pass else None
    adviser.note_shown(hint)

    plan = step and wording.plan_view(step[0], advice, step[1], line.score, spoil=is_answer)
    suggestions = [wording.move_view(advice, move) for move in advice.moves if is_answer]
    if plan and plan.at_stake:
        suggestions[1:] = [replace(m, notes=("leaves the plan", *m.notes)) for m in suggestions[1:]]
    bonus = line.bonus if at.is_over or (plan and 0 < plan.done == plan.count) else 0
    ending = "The game is over" if line.rules.mode != "tower" else "No word left"
    glyph = None if has_taught else corrected_glyph(line, source)
    unlisted = (word for word in line.played[-1:] if words.lexicon.word_id(word) < 0)
    history, asked = wording.history(game), line.undecided
    return GameView(
        id=game.id,
        key=f"{hash((at.key, *sorted(at.reading.doubts))):x}",
        advice=advice,
        reading=at.reading,
        source=source,
        rules_line=rules_line(line.rules),
        rules_note=assumption(line.rules, settings),
        score=line.score,
        bonus=bonus,
        score_line=wording.score_line(line, bonus),
        score_sure=line.is_score_sure,
        score_note=wording.score_note(line),
        unsure=next((turn for turn in history if asked and turn.turns >= asked), None),
        played=line.played,
        summary=wording.summary(line),
        status=ending if at.is_over else ADD_A_ROW * should_pass,
        danger=advice.danger,
        is_over=at.is_over,
        can_pass=line.rules.rises and not at.is_over,
        should_pass=should_pass,
        revealed=revealed,
        hint=wording.move_view(advice, hint, revealed) if hint else None,
        chosen=chosen,
        suggestions=tuple(suggestions),
        meaning=f"{hint.word.upper()}: {meaning(hint.word)}" if hint and is_answer else "",
        plan=plan,
        search=wording.search_view(adviser.search, line.score) if adviser.search else None,
        history=history,
        lines=wording.lines(game),
        can_go_back=len(line) > 1,
        can_go_forward=any(game.ahead()),
        vetoed=tuple(sorted(game.vetoed)),
        unlisted=next(unlisted, ""),
        teaching_offer=f"Always read that shape as {glyph[1]}" if glyph else "",
        can_unteach=has_taught,
        wordnik_offer=WORDNIK_OFFER * words.offers_wordnik_for(line.rules),
        first_board=str(line.turns[0].board),
        typed_words=game.typed_words,
    )


def settings_view(adviser: Adviser, words: WordChoice, settings: Settings) -> SettingsView:
    return SettingsView(
        rules=settings.rules,
        mode=settings.mode,
        vocabulary=words.vocabulary,
        help=adviser.level,
        goal=adviser.request.goal,
        seconds=adviser.request.seconds,
        is_planning=adviser.is_planning,
        word_list=f"{words.lexicon.name}, {len(words.lexicon):,} words",
        can_get_wordnik=words.lacks_wordnik,
        options=wording.OPTIONS,
    )
