// What only our own handout asks of a program. None of it costs points unless the rubric weighs it.
import { type Check, describeKeys, note, pass, type Text, text } from "pilas-grade";
import { HANDOUT_KEYS, tableOf } from "../keys/keys.ts";
import { FIRST_CHECK, type SharedRuns } from "../shared-runs.ts";

export function conventionChecks(shared: SharedRuns, checks: readonly Check[]): Check[] {
  const advice = (id: string, title: Text, run: Check["run"]): Check => ({
    id,
    title,
    run,
    advisory: true,
    needs: [FIRST_CHECK],
  });
  // The notes of those checks earn their points, so this is the one to weigh.
  const summary = (group: string, title: Text): Check =>
    advice(`${group}.enunciado`, title, async () => {
      const noted: string[] = [];
      for (const { id, run } of shared.printsOwnBoards
        ? checks.filter((check) => check.id.startsWith(`${group}.`))
        : [])
        if ((await run()).status === "note") noted.push(id);
      const ids = noted.join(", ");
      return noted.length > 0 ? note({ message: text(`Mira el aviso de ${ids}.`, `See the note on ${ids}.`) }) : pass();
    });
  return [
    advice("mundo.dibujo", text("Dibuja con la unidad que se da", "It draws through the supplied unit"), () =>
      shared.printsOwnBoards
        ? note({
            message: text(
              "Escribe su propio tablero, y se ha leído de la pantalla.",
              "It prints its own board, which was read from the screen.",
            ),
          })
        : pass(),
    ),
    advice(
      "mundo.teclas",
      text(
        "Tiene el menú y las preguntas que propone el enunciado",
        "It has the menu and the questions that the handout suggests",
      ),
      async () => {
        const keys = describeKeys(tableOf(await shared.keys()));
        const ours = tableOf(HANDOUT_KEYS);
        const areOurs = Object.entries(tableOf(await shared.keys())).every(
          ([name, answers]) => `${answers}`.toLowerCase() === `${ours[name]}`.toLowerCase(),
        );
        if (areOurs) return pass();
        return note({
          message: text(
            `Tiene sus propias teclas, y se ha probado con ellas (${keys}).`,
            `It has keys of its own, and was tried with them (${keys}).`,
          ),
          hint: text(
            "Está bien así. Si no son esas, escríbelas en un fichero keys.yaml, como explica el enunciado.",
            "That is fine. If those are not its keys, write them in a file called keys.yaml, as the handout explains.",
          ),
        });
      },
    ),
    summary("ejecucion", text("Ejecuta en todo como propone el enunciado", "It runs just as the handout suggests")),
    summary("carga", text("Carga en todo como propone el enunciado", "It loads just as the handout suggests")),
    summary("entrada", text("Aguanta un texto donde pide un número", "It survives text where it asks for a number")),
  ];
}
