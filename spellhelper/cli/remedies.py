"""The command line's own remedy for a warning or an error, by its code."""

REMEDIES = {
    "no-board-on-screen": "bring the whole game into view, or point to it with --region X,Y,W,H.",
    "no-monitors": "use --region instead of --monitor.",
    "no-such-correction": "see them with `spellhelper words list`.",
    "too-many-moves": "list its words with `spellhelper find --words-only`.",
    "accents": "add --ignore-accents to find them.",
    "no-list": "give it with --words FILE, or photograph the whole page.",
    "maybe-square": "if so, add --square.",
    "too-many-paths": "ask for the words only, with --words-only, or raise --min-length.",
    "download-failed": "check the connection, or name a saved copy with --from FILE.",
    "glyph-corrected": "if that was a slip, forget it with `spellhelper glyphs --forget LETTER`.",
    "no-such-glyph": "`spellhelper glyphs` lists them.",
    "no-network": "join the phone's Wi-Fi, or give its address with --address.",
    "port-taken": "stop the other `spellhelper serve`, or choose another with --port N.",
    "rules-assumed": "--rules and --mode set others.",
    "several-grids": "choose another with --grid N or --region X,Y,W,H.",
}
