"""The verdicts of a script that tries spellhelper on another system."""


class Checklist:
    exit_code = 0

    def note(self, what: str, passed: bool, evidence: str = "") -> None:
        """Print one verdict. The evidence is shown only for a failure."""
        print(f"{'ok' if passed else 'FAILED':<7}{what}", flush=True)
        if not passed:
            print(evidence[-2000:], flush=True)
            self.exit_code = 1
