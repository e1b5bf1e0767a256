// One step of a pass over a polynomial, as pq_core_walk hands it to pq_core_arithmetic.
package pq_core_walk_pkg;
  import pq_core_pkg::*;

  // Two rows, as the banks see them.
  typedef struct packed {
    logic [1:0][4:0] pairs;
    logic            first_bank;
    logic            second_bank;
  } rows_t;

  typedef struct packed {
    memory_e a;
    memory_e b;
    halves_e halves;
    logic    is_inverse;
    logic    is_factor_stored;
  } operands_t;

  typedef struct packed {
    rows_t                 rows;
    logic                  is_forward;
    logic                  writes_sum;
    logic                  writes_difference;
    memory_e               to;
    logic [FactorBits-1:0] to_slot;
    logic                  is_result;
    logic [ResultBits-1:0] result_slot;
    logic                  is_last;
  } results_t;

  function automatic rows_t rows_of(logic [5:0] first, logic [5:0] second);
    rows_of.first_bank = bank_of(first);
    rows_of.second_bank = bank_of(second);
    rows_of.pairs = bank_of(first) ? {first[5:1], second[5:1]} : {second[5:1], first[5:1]};
  endfunction

endpackage
