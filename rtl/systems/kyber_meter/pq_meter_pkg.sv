// What the blocks of pq_kyber_meter share. In each cycle a block makes one request of the two
// memories and of the arithmetic units, and every block sees the response.
package pq_meter_pkg;

  localparam int Q = 3329;
  localparam int Fqmuls = 5;
  localparam int Barretts = 4;
  // Cycles from a request to its response.
  localparam int ReadLatency = 1;
  localparam int UnitLatency = 5;

  typedef enum logic [2:0] {Tomont, Reduce, Mac, Ntt, InverseNtt, Keccak} operation_e;

  typedef logic [11:0] residue_t;
  // Two signed coefficients of 16 bits, the even one lowest.
  typedef logic [1:0][15:0] word_t;

  typedef struct packed {
    logic       write;
    logic [9:0] address;
    word_t      data;
  } port_t;

  typedef struct packed {
    logic [15:0] a;
    residue_t    b;
  } factors_t;

  typedef struct packed {
    port_t [1:0]               a, b;
    factors_t [Fqmuls-1:0]     fqmul;
    logic [Barretts-1:0][15:0] barrett;
  } request_t;

  typedef struct packed {
    word_t [1:0]             a, b;
    residue_t [Fqmuls-1:0]   fqmul;
    residue_t [Barretts-1:0] barrett;
  } response_t;

  // The units are unsigned. 10q is the first multiple of q above 2^15.
  function automatic logic [15:0] lifted(logic [15:0] x);
    return x[15] ? x + 16'(10 * Q) : x;
  endfunction

  function automatic word_t word_of(residue_t even, residue_t odd);
    return {16'(odd), 16'(even)};
  endfunction

  // R^2 mod q: Fqmul by this multiplies by R.
  localparam residue_t RSquared = 12'((64'd1 << 32) % 64'(Q));

`ifdef PQ_ASSERTIONS
  function automatic logic is_within_q(word_t word);
    int even = int'($signed(word[0])), odd = int'($signed(word[1]));
    return -Q < even && even < Q && -Q < odd && odd < Q;
  endfunction
`endif

endpackage
