# ML-DSA. A tag such as @7.11 is the algorithm and the line in FIPS 204.
#
# With the command's flag set, the packet holds mu in place of the message.

set ML-DSA-44: first = 12, level = 0, q = 8380417, k = 4, l = 4, eta = 2, omega = 80, lambda = 128, s_bits = 3, z_bits = 18, w_bits = 6
set ML-DSA-65: first = 16, level = 1, q = 8380417, k = 6, l = 5, eta = 4, omega = 55, lambda = 192, s_bits = 4, z_bits = 20, w_bits = 4
set ML-DSA-87: first = 20, level = 2, q = 8380417, k = 8, l = 7, eta = 2, omega = 75, lambda = 256, s_bits = 3, z_bits = 20, w_bits = 4

G = SHAKE128
H = SHAKE256

command KeyGen: first + 0
  bytes xi: 32, rho': 64, pk(rho: 32, pk.t1[k]: 320)
  bytes secrets(K: 32, tr: 64, sk.s1[l]: 32 * s_bits, sk.s2[k]: 32 * s_bits, sk.t0[k]: 416)
  receive xi
  start
  rho, rho', K = H(xi, k, l)                                  @6.1
  for i < k
    t = 0
    for j < l
      # The first row's entries take turns with s1, so that the lanes have work from the start.
      if i == 0
        s1 = RejBoundedPoly(H(rho', j, 0))                    @6.4
        s1_hat[j] = NTT(s1)                                   @6.5
        sk.s1[j] = PackSecret(s1, s_bits)                     @6.10
      A_hat = RejNTTPoly(G(rho, j, i))                        @6.3
      t += A_hat * s1_hat[j]                                  @6.5
    t = InverseNTT(t)                                         @6.5
    s2 = RejBoundedPoly(H(rho', l + i, 0))                    @6.4
    sk.s2[i] = PackSecret(s2, s_bits)                         @6.10
    t += s2                                                   @6.5
    pk.t1[i] = Power2RoundHigh(t)                             @6.8
    sk.t0[i] = Power2RoundLow(t)                              @6.10
  tr = H(rho, pk.t1)                                          @6.9
  reply pk, rho, secrets

# From the mask to the hash of the commitment. The first attempt also makes the matrix and
# transforms the secrets, between its products, when the units would otherwise wait.
define Commit(is_first)
  for j < l
    if is_first
      y[j] = ExpandMask(H(rho'', kappa + j), z_bits)          @7.11
    if is_first or 1 < j
      y_hat[j] = NTT(y[j])                                    @7.12
  for i < k
    sum = 0
    for j < l
      if is_first
        A_hat[i][j] = RejNTTPoly(G(rho, j, i))                @7.5
      sum += A_hat[i][j] * y_hat[j]                           @7.12
      if is_first and j == 0 and i < l
        s1 = UnpackSecret(sk.s1[i], s_bits) else SecretOutOfRange   @7.1
        s1_hat[i] = NTT(s1)                                   @7.2
      if is_first and j == l - 2
        s2 = UnpackSecret(sk.s2[i], s_bits) else SecretOutOfRange   @7.1
        s2_hat[i] = NTT(s2)                                   @7.3
    w[i] = InverseNTT(sum)                                    @7.12
    w1[i] = HighBits(w[i], w_bits)                            @7.13
  # The lanes would wait for the challenge. They make a start on the next attempt instead.
  for j < l
    y[j] = ExpandMask(H(rho'', kappa + l + j), z_bits)        @7.11
  y_hat[0] = NTT(y[0])                                        @7.12
  c_tilde = H(mu, w1)                                         @7.15

command Sign: first + 1
  bytes sk(rho: 32, K: 32, tr: 64, sk.s1[l]: 32 * s_bits, sk.s2[k]: 32 * s_bits, sk.t0[k]: 416)
  bytes rnd: 32, mu: 64, rho'': 64, w1[k]: 32 * w_bits
  bytes sigma(c_tilde: lambda / 4, sigma.z[l]: 32 * z_bits, sigma.h: omega + k)
  keep A_hat, s1_hat, s2_hat, y, y_hat, w
  receive sk, rnd
  if flag
    receive mu
  start
  unless flag
    mu = H(tr, message)                                       @7.6
  rho'' = H(K, rnd, mu)                                       @7.7
  Commit(1)
  attempt
  c = SampleInBall(H(c_tilde))                                @7.16
  y_hat[1] = NTT(y[1])                                        @7.12
  c_hat = NTT(c)                                              @7.17
  # r0 breaks its bound more often than z does, so it goes first.
  for i < k
    w[i] = w[i] - InverseNTT(c_hat * s2_hat[i])               @7.19
    RejectLargeLowBits(w[i], i)                               @7.21
  for j < l
    # y is already the next attempt's, so this one's is expanded again.
    z = ExpandMask(H(rho'', kappa + j), z_bits)               @7.11
    z += InverseNTT(c_hat * s1_hat[j])                        @7.20
    sigma.z[j] = PackOrRejectLarge(z, z_bits)                 @7.23
  for i < k
    t0 = UnpackT0(sk.t0[i])                                   @7.1
    t0_hat = NTT(t0)                                          @7.4
    ct0 = InverseNTT(c_hat * t0_hat)                          @7.25
    # Above level 0, tau * 2^12 is less than gamma2, so this bound cannot be broken.
    if level == 0
      RejectLarge(ct0)                                        @7.28
    sigma.h = MakeHintOrReject(w[i] + ct0, i)                 @7.26
  sigma.h = HintCounts()                                      @7.33
  reply sigma
  rejected
  Commit(0)
  again

command Verify: first + 2
  bytes pk(rho: 32, pk.t1[k]: 320), tr: 64, mu: 64, w1[k]: 32 * w_bits, c_tilde': lambda / 4
  bytes sigma(c_tilde: lambda / 4, sigma.z[l]: 32 * z_bits, sigma.h: omega + k)
  receive pk, sigma
  if flag
    receive mu
  start
  unless flag
    tr = H(pk)                                                @8.6
    mu = H(tr, message)                                       @8.7
  for j < l
    z = UnpackResponse(sigma.z[j], z_bits) else ResponseTooLarge    @8.2
    z_hat[j] = NTT(z)                                         @8.9
  c = SampleInBall(H(c_tilde))                                @8.8
  c_hat = NTT(c)                                              @8.9
  for i < k
    t1 = UnpackT1(pk.t1[i])                                   @8.1
    w = 0 - c_hat * NTT(t1)                                   @8.9
    for j < l
      A_hat = RejNTTPoly(G(rho, j, i))                        @8.5
      w += A_hat * z_hat[j]                                   @8.9
    HintBitUnpack(sigma.h, i)                                 @8.3
    w = InverseNTT(w)                                         @8.9
    w1[i] = UseHint(w, i, w_bits)                             @8.10
  c_tilde' = H(mu, w1)                                        @8.12
  Compare(c_tilde, c_tilde') else ChallengeDiffers            @8.13
  reply
