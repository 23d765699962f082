// Four frames are analysed at once, one to a SIMD lane, so that plain scalar algorithms need no shuffles.

export function at(base: usize, index: i32): v128 {
  return v128.load(base + ((<usize>index) << 4));
}

export function put(base: usize, index: i32, value: v128): void {
  v128.store(base + ((<usize>index) << 4), value);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function total(v: v128): f32 {
  const pairs = add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** 10 log10 of positive powers, within 0.001 dB: the float's exponent plus a series for its mantissa. */
export function decibels(power: v128): v128 {
  const exponent = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shr_u(power, 23), i32x4.splat(127)));
  const mantissa = v128.or(v128.and(power, i32x4.splat(0x7fffff)), all(1));
  const z = f32x4.div(sub(mantissa, all(1)), add(mantissa, all(1)));
  const zz = mul(z, z);
  const series = mul(z, add(all(8.68589), mul(zz, add(all(2.8953), mul(zz, all(1.8865))))));
  return add(mul(exponent, all(3.0103)), series);
}
