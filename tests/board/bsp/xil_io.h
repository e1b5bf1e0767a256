// Stands in for the standalone BSP's header of this name.
#include <stdint.h>

uint32_t Xil_In32(uintptr_t address);
void Xil_Out32(uintptr_t address, uint32_t value);
