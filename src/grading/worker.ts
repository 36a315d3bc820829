import { examineTask } from "./examine-task.ts";
import { serve } from "./worker-pool.ts";

serve(examineTask);
