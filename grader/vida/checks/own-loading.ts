// The course leaves "load" open, so a program that prints its own boards fails these checks only on proof.
import { fail, note, type Outcome, pass, text, unfollowed } from "pilas-grade";
import { hasBlank } from "../../../src/internal.ts";
import { isBreak } from "../dialogue/deviation.ts";
import { GridReader } from "../grids/grid-reader.ts";
import type { SharedRuns } from "../shared-runs.ts";

const NOT_TRIED = pass(text("No se prueba: el formato de la carga es libre.", "Not tried: the way to load is free."));
const LOADS_NOTHING = fail({
  message: text(
    "La opción de cargar no hace nada: no pide ningún dato, y después se ejecuta el mismo mundo que sin ella.",
    "The load option does nothing: it asks for nothing, and the same world is run after it as without it.",
  ),
  hint: text(
    "Debe poner un mundo inicial: de un fichero, de células tecleadas o de una figura del propio programa.",
    "It must put in a starting world: from a file, from typed cells or from a figure in the program itself.",
  ),
  cause: "load:idle",
});
const WITH_ANY_FORMAT = ["carga.valido", "carga.lados", "carga.borde", "carga.guarda"];

/** Nothing if the check is to be made as it is for any program. */
export async function forOwnLoading(shared: SharedRuns, id: string): Promise<Outcome | undefined> {
  if (!shared.printsOwnBoards) return undefined;
  const { operations, impasses, preset, format, loadsNothing } = await shared.keys();
  if (loadsNothing) return LOADS_NOTHING;
  if (impasses.load) return unfollowed(impasses.load);
  if (operations.load) {
    // Where cells are typed by their place, one on the border may be refused.
    if (id === "carga.borde" && format.words[0] === "pairs" && hasBlank(operations.load, "cells")) return NOT_TRIED;
    const isTried = WITH_ANY_FORMAT.includes(id) || (id === "carga.ausente" && hasBlank(operations.load, "file"));
    return isTried ? undefined : NOT_TRIED;
  }
  if (id === "carga.valido") {
    const tried = preset
      ? text(
          "Solo se ha probado que la ejecución parte del mundo que muestra.",
          "All that was tried is that a run starts from the world that it shows.",
        )
      : text("No se ha probado la carga.", "Loading was not tried.");
    return note({
      message: text(
        `El corrector no ha visto forma de darle un mundo propio. ${tried.es}`,
        `The grader saw no way to give it a world of its own choosing. ${tried.en}`,
      ),
    });
  }
  if (id !== "carga.guarda" || !preset) return NOT_TRIED;
  const deviation = await (await shared.referee(id)).follow(
    (route) => [
      [
        { kind: "random", side: GridReader.TRIAL_SIDE, percent: 40 },
        route.glance(),
        { kind: "preset", side: preset.side },
        route.glance(),
      ],
    ],
    ["random"],
  );
  const hint = text(
    "La ejecución debe partir del mundo que se acaba de cargar.",
    "A run must start from the world that was just loaded.",
  );
  return deviation && !isBreak(deviation) ? shared.outcomeOf(deviation, hint) : pass();
}
