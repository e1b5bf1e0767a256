// The Python model, for holding the page's numbers to.

import { nodePlatform } from "../../cli/platform/platform.ts";
import { Model } from "../../kit/model/model.ts";
import { Python } from "../../wasm/python/python.ts";

export async function withModel(work) {
  const python = new Python(nodePlatform);
  try {
    return await work(new Model(python));
  } finally {
    python.stop();
  }
}
