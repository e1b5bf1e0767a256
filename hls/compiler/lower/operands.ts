// The value of each kind of operand in LLVM's IR.
import type { Operand } from "../front/tokens.ts";
import { type Frame, type Lowering, NO_FLOATS } from "./lowering.ts";
import { elementPointer } from "./pointers.ts";
import { globalNamed } from "./storage.ts";
import { nullPointer, startOf, type Value } from "./values.ts";

export function operandValue(ctx: Lowering, frame: Frame, operand: Operand): Value {
  const { graph } = ctx;
  const inner = (each: Operand): Value => operandValue(ctx, frame, each);
  const { type } = operand;
  if (type.kind === "float") ctx.refuse(NO_FLOATS);
  if (operand.kind === "local")
    return (
      frame.values.get(operand.name) ?? ctx.refuse("This uses a value that was never computed.")
    );
  if (operand.kind === "global") return startOf(graph, globalNamed(ctx, operand.name, inner));
  if (operand.kind === "address")
    return elementPointer(ctx, operand.over, operand.operands.map(inner));
  if (operand.kind === "blank" && type.kind === "pointer") return nullPointer();
  if (type.kind !== "int" || operand.kind === "other")
    ctx.refuse("This constant cannot become hardware.");
  return graph.constant(operand.kind === "number" ? operand.value : 0, type.width);
}
