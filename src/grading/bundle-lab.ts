import { pathToFileURL } from "node:url";
import type { BuildFailure } from "esbuild";

/**
 * An outside lab as one module, since Node 20 cannot import TypeScript.
 * Its "pilas-grade" is this running copy, wherever the lab lies and whatever is installed beside it.
 */
export async function bundleLab(module: string): Promise<string> {
  const { build } = await import("esbuild");
  const api = new URL("../index.js", import.meta.url).href;
  try {
    const { outputFiles } = await build({
      entryPoints: [module],
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: "node20",
      logLevel: "silent",
      define: { "import.meta.url": JSON.stringify(pathToFileURL(module).href) },
      plugins: [
        {
          name: "pilas-grade",
          setup: (bundler) => bundler.onResolve({ filter: /^pilas-grade$/ }, () => ({ path: api, external: true })),
        },
      ],
    });
    return outputFiles[0]?.text ?? "";
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    throw first ? new Error(`${first.location?.file ?? module}:${first.location?.line ?? 1}: ${first.text}`) : error;
  }
}
