// The course leaves "load" open, so a program that prints its own boards fails these checks only on proof.
import { note, type Outcome, pass, text, unfollowed } from "pilas-grade";
import { isBreak } from "../dialogue/slip.ts";
import { hasBlank } from "../keys/experiments.ts";
import { TRIAL_SIDE } from "../screen/board-reader.ts";
import type { Session } from "../session.ts";

const NOT_TRIED = pass(text("No se prueba: el formato de la carga es libre.", "Not tried: the way to load is free."));
const WITH_ANY_FORMAT = ["carga.valido", "carga.lados", "carga.borde", "carga.guarda"];

/** Nothing if the check is to be made as it is for any program. */
export async function forOwnLoading(session: Session, id: string): Promise<Outcome | undefined> {
  if (!session.printsOwnBoards) return undefined;
  const { operations, impasses, preset } = await session.keys();
  if (impasses.load) return unfollowed(impasses.load);
  if (operations.load) {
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
  const slip = await (await session.referee(id)).follow(
    (way) => [
      [
        { kind: "random", side: TRIAL_SIDE, percent: 40 },
        way.glance(),
        { kind: "preset", side: preset.side },
        way.glance(),
      ],
    ],
    ["random"],
  );
  const hint = text(
    "La ejecución debe partir del mundo que se acaba de cargar.",
    "A run must start from the world that was just loaded.",
  );
  return slip && !isBreak(slip) ? session.outcomeOf(slip, hint) : pass();
}
