// Stands in for the standalone BSP's header of this name.
#include <stdint.h>

typedef intptr_t INTPTR;

void Xil_DCacheFlushRange(INTPTR address, uint32_t length);
void Xil_DCacheInvalidateRange(INTPTR address, uint32_t length);
