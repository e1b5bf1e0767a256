import { createContext } from "react";

/** Whether the results in a `Frame` are for earlier code. No tick or figure is drawn while they are. */
export const IsStale = createContext(false);
