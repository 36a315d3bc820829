// What moves a cursor, breaks a line, reorders text on screen, or is forbidden in XML.
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\uFFFE\uFFFF]/gu;
const SPELLINGS: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "    " };
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** One line that a terminal only displays: line breaks and control characters are spelled out, as `\n` or `\x1b`. */
export function terminalSafe(words: string): string {
  return words.replace(UNPRINTABLE, spell);
}

/** Text for an element or a quoted attribute, in HTML or XML. Line feeds stay; other control characters are spelled out. */
export function escapeHtml(words: string): string {
  return words
    .replace(UNPRINTABLE, (character) => (character === "\n" ? character : spell(character)))
    .replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);
}

function spell(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return SPELLINGS[character] ?? (code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`);
}

/** Breaks what a GitHub runner would obey in a log: `::` at the start of a line, and `##[` anywhere. */
export function withoutWorkflowCommands(log: string): string {
  return log.replace(/^([\s\p{Cf}]*:)(?=\p{Cf}*:)/gmu, "$1 ").replace(/(#\p{Cf}*#\p{Cf}*)\[/gu, "$1 [");
}
