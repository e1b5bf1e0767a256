#pragma once
#include <ap_int.h>

const int N = 16, Q = 3329;
typedef ap_uint<12> Coefficient;

void dut(const Coefficient a[N], const Coefficient b[N], Coefficient c[N]);
