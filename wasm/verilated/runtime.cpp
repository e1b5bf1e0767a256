// Verilator's runtime as one unit, after what it expects of a system and WASI lacks.
extern "C" {
int dup(int) { return -1; }
int dup2(int, int) { return -1; }
int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; }
}

double sc_time_stamp() { return 0; }

#include "verilated.cpp"
#include "verilated_threads.cpp"
