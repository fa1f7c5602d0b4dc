// Highlights the line of the current step, and the line of an error.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/**
 * Lines are one-based, and 0 means none.
 * @typedef {{currentLine: number, errorLine: number, errorText: string}} LineMarks
 */

/** @type {import("@codemirror/state").StateEffectType<LineMarks>} */
export const setLineMarks = StateEffect.define();

/**
 * @param {import("@codemirror/state").Text} text
 * @param {LineMarks} marks
 * @returns {import("@codemirror/view").DecorationSet}
 */
function createDecorations(text, { currentLine, errorLine, errorText }) {
  const marks = [
    { line: currentLine, decoration: Decoration.line({ class: "sl-current-line" }) },
    { line: errorLine, decoration: Decoration.line({ class: "sl-error-line", attributes: { title: errorText } }) },
  ];
  const existing = marks.filter(({ line }) => line >= 1 && line <= text.lines);
  const ranges = existing.map(({ line, decoration }) => decoration.range(text.line(line).from));
  return Decoration.set(ranges, true);
}

export const lineMarks = StateField.define({
  create: () => Decoration.none,
  update(decorations, transaction) {
    const effect = transaction.effects.find((candidate) => candidate.is(setLineMarks));
    return effect ? createDecorations(transaction.newDoc, effect.value) : decorations.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
