// The Python editor. It keeps no history: the app owns the text, and undoes it with the rest of the document.
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { Annotation, Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { lineMarks, setLineMarks } from "./line_marks.js";
import { theme } from "./theme.js";

/**
 * @typedef {object} Editor
 * @property {(text: string, isNewDocument: boolean) => void} setText
 * @property {(label: string, isReadOnly: boolean) => void} configure
 * @property {(currentLine: number, errorLine: number, errorText: string) => void} markLines Line 0 means none.
 * @property {(line: number) => void} focusLine
 * @property {(anchor: number, head: number) => void} focusRange
 * @property {() => void} destroy
 */

/** Marks a change that the app made, which is not reported back to it. */
const fromApp = Annotation.define();

/**
 * Returns the smallest single change that turns `before` into `after`.
 * @param {string} before
 * @param {string} after
 * @returns {{from: number, to: number, insert: string}}
 */
function findChange(before, after) {
  const maxLength = Math.min(before.length, after.length);
  let prefixLength = 0;
  while (prefixLength < maxLength && before[prefixLength] === after[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (suffixLength < maxLength - prefixLength && before.at(-1 - suffixLength) === after.at(-1 - suffixLength)) {
    suffixLength++;
  }
  const insert = after.slice(prefixLength, after.length - suffixLength);
  return { from: prefixLength, to: before.length - suffixLength, insert };
}

/**
 * Routes the keys and menu commands for run, undo and redo to `onCommand`.
 * @param {(command: "run" | "undo" | "redo") => void} onCommand
 * @returns {import("@codemirror/state").Extension}
 */
function bindCommands(onCommand) {
  /** @type {(command: "run" | "undo" | "redo") => () => boolean} */
  const createHandler = (command) => () => {
    // The app may change the text, which must not happen during the editor's own event handling.
    queueMicrotask(() => onCommand(command));
    return true;
  };
  return [
    keymap.of([
      { key: "Mod-Enter", run: createHandler("run") },
      { key: "Mod-z", run: createHandler("undo") },
      { key: "Mod-Shift-z", run: createHandler("redo") },
      { key: "Mod-y", run: createHandler("redo") },
    ]),
    EditorView.domEventHandlers({
      beforeinput: ({ inputType }) =>
        inputType.startsWith("history") && createHandler(inputType === "historyUndo" ? "undo" : "redo")(),
      // The app opens a dropped file. The editor would insert its text at the pointer.
      drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
    }),
  ];
}

/**
 * Creates an editor in `parent`.
 * @param {HTMLElement} parent
 * @param {(text: string) => void} onInput
 * @param {(command: "run" | "undo" | "redo") => void} onCommand
 * @returns {Editor}
 */
export function createEditor(parent, onInput, onCommand) {
  const settings = new Compartment();
  const view = new EditorView({
    parent,
    extensions: [
      settings.of([]),
      bindCommands(onCommand),
      // Escape followed by Tab leaves the editor.
      keymap.of([...defaultKeymap, indentWithTab]),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineMarks,
      theme,
      EditorView.updateListener.of((update) => {
        const isTyped = update.transactions.some((change) => change.docChanged && !change.annotation(fromApp));
        if (isTyped) onInput(update.state.doc.toString());
      }),
    ],
  });

  /** @type {(line: number) => number} */
  const findLineStart = (line) => view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines)).from;

  /** @type {Editor["focusRange"]} */
  const focusRange = (anchor, head) => {
    const { length } = view.state.doc;
    const selection = { anchor: Math.min(anchor, length), head: Math.min(head, length) };
    view.dispatch({ selection, scrollIntoView: true });
    view.focus();
  };

  return {
    setText(text, isNewDocument) {
      const current = view.state.doc.toString();
      // The editor stores every line break as "\n".
      const normalized = view.state.toText(text).toString();
      if (normalized === current) return;
      const changes = findChange(current, normalized);
      const anchor = isNewDocument ? 0 : changes.from + changes.insert.length;
      view.dispatch({ changes, selection: { anchor }, annotations: fromApp.of(true), scrollIntoView: view.hasFocus });
      if (isNewDocument) view.scrollDOM.scrollTo(0, 0);
    },
    configure(label, isReadOnly) {
      const attributes = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
      view.dispatch({ effects: settings.reconfigure([attributes, EditorState.readOnly.of(isReadOnly)]) });
    },
    markLines(currentLine, errorLine, errorText) {
      view.dispatch({ effects: setLineMarks.of({ currentLine, errorLine, errorText }) });
      const line = currentLine || errorLine;
      if (!line) return;
      // `scrollIntoView` would also scroll the page, and take the picture out of view on a phone.
      const { top, bottom } = view.lineBlockAt(findLineStart(line));
      const { scrollTop, clientHeight } = view.scrollDOM;
      const isVisible = top >= scrollTop && bottom + view.documentPadding.top <= scrollTop + clientHeight;
      if (!isVisible) view.scrollDOM.scrollTop = top - clientHeight / 2;
    },
    focusLine: (line) => focusRange(findLineStart(line), findLineStart(line)),
    focusRange,
    destroy: () => view.destroy(),
  };
}
