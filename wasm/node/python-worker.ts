import { servePython } from "../python/python-service.ts";
import { parentThread } from "./port.ts";

servePython(parentThread);
