// What the server sends. `web/views.py` makes these.

/** @typedef {[number, number]} Cell Row and column. */
/** @typedef {{face: string, star: boolean, rare: boolean, min_length: number}} Tile A blank has no face. */
/** @typedef {{cell: Cell, reason: string, alternatives: string[], code: string}} Doubt */
/** @typedef {{tiles: (Tile | null)[][], doubts: Doubt[], picture?: string | null}} Board */
/** @typedef {{code: string, cause: string, text: string}} Warning */

/**
 * @typedef {object} Move A nudge has only the start of its word and path.
 * @property {string} word
 * @property {number} length
 * @property {number} score
 * @property {Cell[]} path
 * @property {Cell[]} cleared
 * @property {string[]} notes
 */

/** @typedef {{total: number, words: number, seconds: number, compiling: boolean}} Planning */
/** @typedef {{total: number, best: Move, odds: number, risk: string}} Outline */
/**
 * @typedef {object} Steps
 * @property {number} step How many have been played.
 * @property {{word: string, score: number}[]} steps
 * @property {Cell[]} saved Where the best word's tiles are now.
 * @property {string} purpose What the next step is for.
 * @property {string} at_stake
 * @property {string} ending
 * @property {Outline[]} alternatives
 */
/** @typedef {Outline & Steps} Plan */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} position Changes whenever the board or its words do.
 * @property {Board} board
 * @property {Warning[]} warnings
 * @property {string} rules
 * @property {boolean} estimated
 * @property {number} score
 * @property {number} bonus
 * @property {string[]} played
 * @property {string | null} unlisted The last word, if the game took it but the list lacks it.
 * @property {boolean} over
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} nudging
 * @property {Move | null} hint The plan's next move, or else the best.
 * @property {string | null} offer Wordnik's list, while the player has not answered.
 * @property {Planning | null} planning
 * @property {Plan | null} plan
 */

/** @typedef {{id: string, board: Board, warnings: Warning[], own_list: boolean, usual_shape: string}} Grid */
/** @typedef {{word: string, path: Cell[], doubtful: boolean}} GridWord */
/** @typedef {{words: GridWord[], count: number, missing: string[], warnings: Warning[]}} Findings */

/**
 * @typedef {object} Settings
 * @property {string} rules
 * @property {string | null} vocabulary None with a list of the player's own.
 * @property {string} list
 * @property {string} list_id
 * @property {boolean} can_get_wordnik
 */

/**
 * @typedef {object} State
 * @property {string} run
 * @property {number} version
 * @property {Game | null} game
 * @property {Grid | null} grid Shown in place of the game.
 * @property {{found: boolean, hidden: string | null, done: number} | null} live
 * @property {{id: string, game: string, progress: number, done: boolean, error: string | null} | null} review
 * @property {{id: string, text: string} | null} trouble The last failure in the background.
 * @property {Settings} settings
 * @property {string | null} phone
 * @property {Record<string, string>} editions
 * @property {Record<string, string>} goals
 * @property {number} upload_limit
 */

/**
 * @typedef {object} PastGame
 * @property {string} id
 * @property {string | null} when
 * @property {string} rules
 * @property {number} score
 * @property {boolean} estimated
 * @property {number} words
 * @property {string} best_word
 * @property {number | null} accuracy
 */
/** @typedef {{games: PastGame[], count: number, best: number, accuracy: number | null}} History */

/**
 * @typedef {object} Turn
 * @property {number} number
 * @property {Board} board
 * @property {Move | null} move
 * @property {Move | null} better
 * @property {string | null} prompt
 * @property {number} loss
 * @property {string} grade
 * @property {boolean} costly
 * @property {{label: string, text: string}[]} reasons
 */

/**
 * @typedef {object} Review
 * @property {Turn[]} turns
 * @property {number[]} key_turns
 * @property {number[]} scored At the start, and after each turn.
 * @property {number[]} within_reach Likewise.
 * @property {number} score
 * @property {number} par
 * @property {number} accuracy
 * @property {boolean} estimated
 * @property {boolean} finished
 * @property {string} best_word
 * @property {string} longest_word
 * @property {string[]} warnings
 */

export {};
