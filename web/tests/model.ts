// The Python model, for holding the page's numbers to.
import { Model } from "../../kit/model/model.ts";
import { nodePlatform } from "../../wasm/node/platform.ts";
import { Python } from "../../wasm/python/python.ts";

export async function withModel(work) {
  const python = new Python(nodePlatform);
  try {
    return await work(new Model(python));
  } finally {
    python.stop();
  }
}
