"""A session's commands that choose the rules and the words."""

from dataclasses import replace

from spellhelper.play import wording
from spellhelper.play.rules_choice import rules_of
from spellhelper.play.session.core import SessionCore, command
from spellhelper.settings import save_settings
from spellhelper.words import corrections, wordnik


class ChoiceCommands(SessionCore):
    @command
    def set_defaults(self, /, **choices: str) -> None:
        """Save `rules`, `mode` or `vocabulary`. A game with a move in it keeps its rules."""
        for name, value in choices.items():
            wording.check_option(name, value)
        if vocabulary := choices.get("vocabulary"):
            self.words.use(vocabulary)
        self.settings = replace(self.settings, **choices)
        if choices.keys() & {"rules", "mode"} and self.has_game and not self.game.has_moves:
            self.rescore(self.settings.rules, self.settings.mode)
        save_settings(**choices)

    @command
    def rescore(self, edition: str | None = None, mode: str | None = None) -> None:
        """Correct this game's edition or mode, which scores its moves anew."""
        game = self.game
        edition, mode = edition or game.rules.name, mode or game.rules.mode
        wording.check_option("rules", edition)
        wording.check_option("mode", mode)
        if (rules := rules_of(game.line, edition, mode)) != game.rules:
            self._take(game.rescored(rules))
        self._is_rescored = "auto" not in (edition, mode)

    def own_words(self) -> dict[str, list[str]]:
        """The words that the player has `added` and `banned`."""
        banned, added = corrections.load()
        return {"added": sorted(added - banned), "banned": sorted(banned)}

    @command
    def ban(self, word: str) -> str:
        """The game refused a word: never offer it again."""
        self.words.ban(word)
        return f"{word.upper()} is banned."

    @command
    def add_word(self, word: str) -> None:
        corrections.remember("added", [word.strip()])

    @command
    def forget_word(self, word: str) -> None:
        """Lift a word's ban, or else take back its addition."""
        is_banned = word.lower() in corrections.load().banned
        corrections.forget("banned" if is_banned else "added", [word])

    @command
    def veto(self, word: str) -> None:
        """Do without a word in this game only."""
        self._take(replace(self.game, vetoed=self.game.vetoed | corrections.checked([word])))

    @command
    def lift_veto(self, word: str) -> None:
        """Plans that were made without the word are dropped, which brings back the one before."""
        game, word = self.game, word.lower()
        first = next((n for n, guide in enumerate(game.guides) if word in guide.words), 0)
        self._take(replace(game, vetoed=game.vetoed - {word}, guides=game.guides[first:]))

    def get_wordnik(self, origin: str = wordnik.URL) -> str:
        """Download Wordnik's list and use it. This waits for the network, and holds nobody up."""
        self.words.get_wordnik(origin)
        with self.acting_on():
            if self.has_game and (step := self._adviser.step) and not step[1]:
                self._adviser.start_search()
        return "Wordnik's list is in use."

    @command
    def decline_wordnik(self) -> None:
        self.words.decline_wordnik()
