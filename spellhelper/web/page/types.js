// What the server sends. `play/view.py` says what each field means.

/** @typedef {[number, number]} Cell Row and column. */
/** @typedef {{face: string, star: boolean, rare: boolean, min_length: number}} Tile A blank has no face. */
/** @typedef {{cell: Cell, reason: string, alternatives: string[], code: string}} Doubt */
/** @typedef {{tiles: (Tile | null)[][], doubts: Doubt[], picture?: string | null}} Board */
/** @typedef {{code: string, cause: string, text: string}} Warning */

/** @typedef {{label: string, letters: string, length: number, points: string, path: Cell[], cleared: Cell[], fatal: boolean, notes: string[]}} Move */
/** @typedef {{word: string, points: string, purpose: string}} Step */
/** @typedef {{label: string, line: number, turns: number, is_here: boolean, choices: string[]}} Place One in a game's history. */
/** @typedef {{text: string, is_under_way: boolean}} Search */

/**
 * @typedef {Record<"place" | "heading" | "summary" | "best_word" | "headline" | "risk"
 *   | "purpose" | "at_stake" | "saved_key", string>
 *   & {done: number, count: number, steps: Step[], saved: Cell[], others: string[]}} Plan
 */

/**
 * @typedef {Record<"key" | "rules" | "mode" | "rules_line" | "rules_note" | "score_line" | "summary"
 *   | "status" | "danger" | "meaning" | "unlisted" | "teaching_offer" | "wordnik_offer"
 *   | "first_board" | "typed_words" | "score_note", string>
 *   & Record<"rises" | "is_over" | "can_pass" | "should_pass" | "can_go_back" | "can_go_forward"
 *   | "can_unteach", boolean>
 *   & {id: number | null, board: Board, warnings: Warning[], score: number, bonus: number,
 *   played: string[], vetoed: string[], revealed: number | null, hint: Move | null,
 *   plan: Plan | null, search: Search | null, history: Place[], lines: Place[],
 *   unsure: Place | null}} Game
 */

/**
 * @typedef {Record<"rules" | "mode" | "vocabulary" | "help" | "goal" | "word_list", string>
 *   & {is_planning: boolean, can_get_wordnik: boolean, seconds: number | null,
 *   options: Record<string, Record<string, string>>}} Settings
 */

/**
 * @typedef {object} State
 * @property {string} run
 * @property {number} version
 * @property {number} stamp Names the state that a command is made on.
 * @property {Game | null} game
 * @property {any} grid Shown in place of the game. Its screen describes it.
 * @property {any} review Likewise.
 * @property {{id: number | null, label: string} | null} way_back
 * @property {Settings} settings
 * @property {{is_in_sight: boolean, status: string, done: number} | null} live
 * @property {boolean} has_overlay
 * @property {boolean} can_quit
 * @property {{id: string, text: string} | null} trouble The last failure in the background.
 * @property {string | null} phone
 * @property {boolean} is_local Whether this browser is on the computer itself.
 * @property {number} upload_limit
 */

export {};
