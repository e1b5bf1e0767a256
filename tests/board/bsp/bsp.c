// Hands each access to zynq.ts, over standard input and output. The process's own memory plays the
// cache: the DMA sees only what is flushed, and the program only what is invalidated.
#include <stdio.h>
#include <stdlib.h>

#include "xil_cache.h"
#include "xil_io.h"

static void ask(char kind, uintptr_t address, uint32_t value) {
  const uint32_t words[] = {(uint32_t)kind, (uint32_t)address, value};
  fwrite(words, sizeof words, 1, stdout);
}

static void hear(void *answer, size_t length) {
  fflush(stdout);
  if (fread(answer, 1, length, stdin) != length) exit(0);
}

uint32_t Xil_In32(uintptr_t address) {
  uint32_t value;
  ask('r', address, 0);
  hear(&value, sizeof value);
  return value;
}

void Xil_Out32(uintptr_t address, uint32_t value) { ask('w', address, value); }

void Xil_DCacheFlushRange(INTPTR address, uint32_t length) {
  ask('f', (uintptr_t)address, length);
  fwrite((const void *)address, 1, length, stdout);
}

void Xil_DCacheInvalidateRange(INTPTR address, uint32_t length) {
  ask('i', (uintptr_t)address, length);
  hear((void *)address, length);
}
