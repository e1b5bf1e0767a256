import { servePython } from "../../wasm/python/python-service.ts";
import { parentThread } from "./port.ts";

servePython(parentThread);
