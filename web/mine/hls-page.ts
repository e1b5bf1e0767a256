/** The work on #/hls can stand in as an NTT too, though it is no lab. */
export const HLS_PAGE = "hls";
