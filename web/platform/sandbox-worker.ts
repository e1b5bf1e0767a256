import { serveSandbox } from "../../wasm/python/sandbox-service.ts";
import { portOf } from "./port.ts";

serveSandbox(portOf(self));
