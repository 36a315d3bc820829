import { channel } from "node:diagnostics_channel";
import { examine } from "./examine.ts";
import type { Examined, ExamTask } from "./grader.ts";

/** A worker's examination. */
export async function examineTask({ submission, settings }: ExamTask): Promise<Examined> {
  const examined = await examine(submission, settings);
  const { lab, language, checks } = examined.examination;
  // Each of these runs other code, which the bundle keeps compiled.
  channel("pilas-grade:examined").publish([lab, language, checks.some(({ status }) => status === "fail")]);
  return examined;
}
