// The peer of `pqlab bench sim`: the same model, natively, driven through Verilator's own eval().
// Standard input is a script of "set PORT VALUE", "run CYCLES", "time CYCLES" and "get PORT".
#include <chrono>
#include <cstring>
#include <iostream>

#include "Vmodel.h"
#include "verilated_syms.h"

int main() {
  VerilatedContext context;
  context.threads(1);
  Vmodel model{&context};
  const VerilatedScope* ports = context.scopeFind("TOP.TOP");
  for (std::string command, name; std::cin >> command;) {
    uint64_t value = 0;
    if (command == "set" || command == "get") {
      std::cin >> name;
      const VerilatedVar* port = ports->varFind(name.c_str());
      if (command == "set") {
        std::cin >> value;
        std::memcpy(port->datap(), &value, port->entSize());
      } else {
        std::memcpy(&value, port->datap(), port->entSize());
        std::cout << value << "\n";
      }
      continue;
    }
    std::cin >> value;
    const auto started = std::chrono::steady_clock::now();
    for (uint64_t cycle = 0; cycle < value; ++cycle) {
      model.clk_i = 0;
      model.eval();
      model.clk_i = 1;
      model.eval();
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - started;
    if (command == "time") std::cout << seconds.count() << "\n";
  }
}
