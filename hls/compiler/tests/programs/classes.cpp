#include <stdint.h>

enum class Op : uint8_t { ADD, MULTIPLY, DROP, SWAP };

struct Complex {
  int16_t re, im;
  Complex(int re = 0, int im = 0) : re(re), im(im) {}
  Complex operator+(const Complex& z) const { return {re + z.re, im + z.im}; }
  Complex operator*(Complex z) const {
    return {re * z.re / 2 - im * z.im / 2, re * z.im / 2 + im * z.re / 2};
  }
};

template <class T, int N> class Stack {
  T items[N];
  int count = 0;

 public:
  void push(const T& item) { items[count++ % N] = item; }
  T pop() { return count ? items[--count % N] : T(1, 1); }
};

int top(const uint8_t code[12], const int16_t data[12]) {
  Stack<Complex, 4> stack;
  int bias = 0;
  auto next = [&](int at) { return Complex(data[at], bias += 3); };
  for (int at = 0; at < 12; at++) {
    stack.push(next(at));
    Complex a = stack.pop(), b = stack.pop();
    switch (Op(code[at] & 3)) {
      case Op::ADD: stack.push(a + b); break;
      case Op::MULTIPLY: stack.push(a * b); break;
      case Op::SWAP: stack.push(a); [[fallthrough]];
      default: stack.push(b);
    }
  }
  const int weights[] = {1, 10, 100};
  int sum = 0;
  for (int weight : weights) {
    auto [re, im] = stack.pop();
    sum += weight * (re - im);
  }
  return sum;
}
