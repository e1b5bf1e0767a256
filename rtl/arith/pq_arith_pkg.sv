// Number theory for elaboration time: every constant in the RTL is derived from q and a root.
package pq_arith_pkg;

  // base^exponent mod q, for q < 2^31.
  function automatic longint mod_pow(longint base, longint exponent, longint q);
    longint result = 1;
    for (int i = 31; i >= 0; i--) begin
      result = result * result % q;
      if (exponent[i]) result = result * base % q;
    end
    return result;
  endfunction

  // -q^-1 mod 2^bits, for odd q and bits <= 32. Each Newton step doubles the correct bits.
  function automatic longint negated_inverse(longint q, int bits);
    longint mask = (64'sd1 << bits) - 1;
    longint inverse = 1;
    for (int i = 0; i < 5; i++) inverse = inverse * (2 - q * inverse) & mask;
    return -inverse & mask;
  endfunction

  // BitRev of FIPS 203, section 4.3.
  function automatic longint bit_reverse(int value, int bits);
    longint reversed = 0;
    for (int i = 0; i < bits; i++) reversed[bits-1-i] = value[i];
    return reversed;
  endfunction

endpackage
