import { servePython } from "../../wasm/python/python-service.ts";
import { portOf } from "./port.ts";

servePython(portOf(self));
