import { type Locale, text } from "../../common/text.ts";
import { shellCommand } from "../../reports/shell.ts";
import { VERDICTS, verdictsFor } from "./answer.ts";
import type { Group } from "./groups.ts";

const MOST_LISTED = 10;
const MOST_OF_A_VALUE = 150;

/** The questions as lines for a terminal, with the command that answers one. */
export function listQuestions(groups: readonly Group[], folder: string, locale: Locale): string[] {
  const say = (es: string, en: string): string => text(es, en)[locale];
  const questions = groups.filter(({ isQuestion }) => isQuestion);
  if (!questions[0]) return [];
  const row = (label: string, value = ""): string => {
    const line = value.trim().replace(/\s*\n\s*/g, " ⏎ ");
    return `      ${label.padEnd(10)}${line.length > MOST_OF_A_VALUE ? `…${line.slice(-MOST_OF_A_VALUE)}` : line}`;
  };
  const example = `${questions[0].id}=${verdictsFor(questions[0])[0]}`;
  const command = shellCommand(["pilas-grade", "review", folder, "--answer"]);
  return [
    `${say("Preguntas sobre el ejercicio", "Questions about the exercise")} (${questions.length}):`,
    ...questions
      .slice(0, MOST_LISTED)
      .flatMap(({ id, owner, title, contrast, members }) => [
        `  ${id}  ${owner}, ${say("entregas", "submissions")}: ${members.length}. ${title}`,
        ...(contrast
          ? [
              row(say("caso", "case"), contrast.input),
              row(say("solución", "solution"), contrast.expected),
              row(say("ellos", "they"), contrast.actual),
            ]
          : []),
      ]),
    say(
      `Para responder (${VERDICTS.join(", ")}: también vale, está mal, no probarlo nunca): ${command} ${example}`,
      `To answer (${VERDICTS.join(", ")}: right too, wrong, never try that): ${command} ${example}`,
    ),
  ];
}
