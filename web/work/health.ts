// Apart from the store, so that the header can follow it without loading the store.
import type { Health } from "../../kit/store/store.ts";
import { Store } from "../site/store.ts";

export const workHealth = new Store<Health>("saved");
