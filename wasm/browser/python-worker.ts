import { servePython } from "../python/python-service.ts";
import { portOf } from "./port.ts";

servePython(portOf(self));
