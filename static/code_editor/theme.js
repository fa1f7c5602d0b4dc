// The editor's colours, from the tokens of colors.css. CodeMirror's rules are unlayered, so a style sheet of the app
// could not override them.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--mark)" },
  { tag: [tags.string, tags.escape], color: "var(--solution-line)" },
  { tag: tags.number, color: "var(--caution)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], color: "var(--accent)" },
]);

export const theme = [
  syntaxHighlighting(highlightStyle),
  EditorView.theme({
    "&": { height: "100%", color: "var(--text)", backgroundColor: "var(--page)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { overflow: "auto", fontFamily: "inherit", lineHeight: "inherit" },
    ".cm-content": { padding: "10px 0", caretColor: "var(--text)", outline: "none" },
    ".cm-gutters": { border: "none", color: "var(--muted)", backgroundColor: "var(--page)" },
    "&.cm-focused .cm-gutters": { boxShadow: "inset 3px 0 var(--accent)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "36px", padding: "0 6px" },
    "&.cm-focused .cm-matchingBracket": { backgroundColor: "var(--closed)" },
    "&.cm-focused .cm-nonmatchingBracket": { backgroundColor: "var(--misplaced)" },
    ".sl-current-line": { backgroundColor: "var(--current)", boxShadow: "inset 3px 0 var(--current-line)" },
    ".sl-error-line": { backgroundColor: "var(--misplaced)", boxShadow: "inset 0 -2px var(--abandoned)" },
  }),
];
