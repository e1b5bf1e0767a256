import { BENCH_SHEET_ASSET } from "../../../kit/board/target.ts";
import { readJsonAsset } from "../../../wasm/platform.ts";
import { platform } from "../../site/services.ts";
import { Built } from "../../ui/Built.tsx";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { Scrollable } from "../../ui/Scrollable.tsx";
import { useAsync } from "../../ui/useAsync.ts";

const loadSheet = () => readJsonAsset<string>(platform, BENCH_SHEET_ASSET);

export function BenchSheet() {
  const { value: html, error } = useAsync(loadSheet);
  return (
    <Scrollable className="bench-sheet" aria-label="Bench sheet">
      <Button onClick={() => print()}>Print</Button>
      <Built html={html} />
      <Failure error={error} />
    </Scrollable>
  );
}
