// What only our own handout asks of a program. None of it costs points unless the rubric weighs it.
import { type Check, note, pass, type Text, text } from "pilas-grade";
import { judgeKeys } from "../../../src/internal.ts";
import { HANDOUT_KEYS, tableOf } from "../keys/keys.ts";
import { FIRST_CHECK, type SharedRuns } from "../shared-runs.ts";

export function conventionChecks(
  shared: Pick<SharedRuns, "keys" | "printsOwnBoards">,
  checks: readonly Check[],
): Check[] {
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
      async () => judgeKeys(tableOf(await shared.keys()), tableOf(HANDOUT_KEYS)),
    ),
    summary("ejecucion", text("Ejecuta en todo como propone el enunciado", "It runs just as the handout suggests")),
    summary("carga", text("Carga en todo como propone el enunciado", "It loads just as the handout suggests")),
    summary("entrada", text("Aguanta un texto donde pide un número", "It survives text where it asks for a number")),
  ];
}
