import { areaMeasurements } from "./areas.ts";
import { buildBoard } from "./board.ts";
import { coreMeasurements } from "./core.ts";
import { keepFigures, type Measurement } from "./figures.ts";
import { buildModels } from "./models.ts";

/** All that figures.json holds. The core goes first, as it takes longest. */
export async function allMeasurements(): Promise<Measurement[]> {
  return [...Object.values(await coreMeasurements()), ...(await areaMeasurements())];
}

/** `npm run figures` */
export async function refreshFigures(): Promise<void> {
  await buildModels();
  buildBoard();
  await keepFigures(await allMeasurements());
}
