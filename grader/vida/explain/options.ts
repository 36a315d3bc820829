import { type Text, text } from "pilas-grade";
import type { LifeStep } from "../dialogue/steps.ts";

const LOAD = text("«cargar»", '"load"');
const RUN = text("«ejecutar»", '"run"');

/** The menu's options by what they do, since their keys are each program's own. */
export const OPTIONS: Readonly<Record<LifeStep["kind"], Text>> = {
  random: text("«mundo al azar»", '"random world"'),
  run: RUN,
  idle: RUN,
  load: LOAD,
  preset: LOAD,
  refuse: LOAD,
  quit: text("«salir»", '"quit"'),
};
