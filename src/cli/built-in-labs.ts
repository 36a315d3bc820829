import { packagePath } from "../common/package.ts";

/** The only place in the engine that names a lab. The first is the default of `init`. */
export const BUILT_IN_LABS: Readonly<Record<string, string>> = {
  pilas: packagePath("dist/grader/pilas/lab.js"),
  vida: packagePath("dist/grader/vida/lab.js"),
  colas: packagePath("grader/colas/lab.yaml"),
  recursividad: packagePath("grader/recursividad/lab.yaml"),
};
