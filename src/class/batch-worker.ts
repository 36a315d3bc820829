// A batch's workers also outline each submission, since they have parsed it and the main thread serves them all.
import { examineTask } from "../grading/examine-task.ts";
import type { Examined, ExamTask } from "../grading/grader.ts";
import { serve } from "../grading/worker-pool.ts";
import { sharingTrees } from "../languages/typescript/syntax.ts";
import { type Outlined, Outliner } from "./likeness/outliner.ts";

export interface BatchReply extends Examined {
  readonly outlined: Outlined | undefined;
}

let outliner: Outliner | undefined;

serve(async (task: ExamTask): Promise<BatchReply> => {
  outliner ??= await Outliner.open(task.settings.labs);
  return sharingTrees(async () => {
    const outlined = outliner?.read(task.submission);
    return { ...(await examineTask(task)), outlined };
  });
});
