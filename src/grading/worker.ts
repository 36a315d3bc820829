import { channel } from "node:diagnostics_channel";
import { examine } from "./examine.ts";
import type { ExamTask } from "./grader.ts";
import { serve } from "./worker-pool.ts";

serve(({ submission, settings }: ExamTask) =>
  examine(submission, settings).finally(() => channel("pilas-grade:examined").publish({})),
);
