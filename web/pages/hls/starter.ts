import marked from "../../../labs/hls-ntt-fast/starter/ntt.cpp?raw";
import zetas from "../../../labs/hls-ntt-fast/supplied/zetas.h?raw";
import bench from "./examples/ntt_bench.cpp?raw";

const ntt = marked.replace(/ *\/\/ variant: \w+/g, "");

export const SUBJECT = {
  id: "hls",
  starter: { "ntt.cpp": ntt, "bench.cpp": bench, "zetas.h": zetas },
};
export const DEFAULT_TOP = "dut";
