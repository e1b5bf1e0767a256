import { WorkStore } from "../kit/labs/work.ts";
import { siteFolder } from "./services.ts";

export const workStore = new WorkStore(() => localStorage, siteFolder.pathname);
