#include <stdint.h>

template <class T> void exchange(T& a, T& b) {
  T kept = a;
  a = b;
  b = kept;
}

int top(int a[12], uint8_t b[10], int key) {
  for (int i = 1; i < 12; i++) {
    int item = a[i], j = i - 1;
    while (j >= 0 && a[j] > item) {
#pragma HLS PIPELINE II=1
      a[j + 1] = a[j];
      j--;
    }
    a[j + 1] = item;
  }
  bool has_swapped;
  do {
    has_swapped = false;
    for (int i = 0; i + 1 < 10; i++) {
#pragma HLS PIPELINE
      if (b[i] > b[i + 1]) exchange(b[i], b[i + 1]), has_swapped = true;
    }
  } while (has_swapped);
  key = a[(key & 0xff) % 12];
  for (int low = 0, high = 11; low <= high;) {
    int middle = (low + high) / 2;
    if (a[middle] == key) return middle;
    if (a[middle] < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
