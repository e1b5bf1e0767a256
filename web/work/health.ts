// Apart from the store, so that the header can follow it without loading the store.
import type { Health } from "../../kit/work/store.ts";
import { Store } from "../store.ts";

export const workHealth = new Store<Health>("saved");
