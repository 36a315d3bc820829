// Read each format by the rules of the platform that receives it.
import { run } from "../support/cli.js";

/** Evaluates an XPath expression with xmllint, which refuses XML that is not well formed. */
export async function xpath(xml, expression) {
  const { status, stdout, stderr } = await run("xmllint", ["--xpath", expression, "-"], { input: xml });
  if (status !== 0) throw new Error(stderr);
  return stdout.replace(/\n$/, "");
}

/** The lines of a log that a GitHub runner would obey. */
export function workflowCommands(log) {
  return log.split(/\r\n?|\n/).filter((line) => /^\s*::|##\[/.test(line.replace(/\p{Cf}/gu, "")));
}

/** The grades and comments that Moodle VPL would take from an evaluation, and the lines that are neither. */
export function readVpl(output) {
  const found = { grades: [], comments: [], stray: [] };
  let inBlock = false;
  for (const line of output.trimEnd().split(/\r\n?|\n/)) {
    if (line.startsWith("Grade :=>>")) found.grades.push(line.slice(10).trim());
    else if (line.trim() === (inBlock ? "--|>" : "<|--")) inBlock = !inBlock;
    else if (inBlock) found.comments.push(line);
    else if (line.startsWith("Comment :=>>")) found.comments.push(line.slice(12));
    else found.stray.push(line);
  }
  return { ...found, comments: found.comments.join("\n") };
}
