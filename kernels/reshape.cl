// A lot as it would be with other ovality, scatter or filtering. This does the sums of Reshaping::radii_of()
// in src/match/reshaping.cpp, in the same order, so every engine matches the same bits.

#pragma OPENCL FP_CONTRACT OFF

/// A work-item takes one sample of one of the `count` listed ends. `parts` has each end's two-lobe cosine and
/// sine, its mean radius less the lot's, and that mean radius. With `is_packed` the ends are written one
/// after another, and else each at its own place.
kernel void reshape(global const float* radii, uint points, global const float4* parts,
                    global const float2* wave, global const float* weights, uint weight_count,
                    float ovality_gain, float scatter_gain, global const uint* ends, uint count,
                    uint is_packed, global float* reshaped, global float* means) {
  const uint item = (uint)get_global_id(0);
  if (item >= count * points) return;
  const uint end = ends[item / points], sample = item % points;
  global const float* profile = radii + (ulong)end * points;
  const float radius = profile[sample];
  const float4 part = parts[end];
  float change = ovality_gain * (part.x * wave[sample].x + part.y * wave[sample].y) + scatter_gain * part.z;
  for (uint offset = 1; offset < weight_count; ++offset) {
    const float before = profile[sample >= offset ? sample - offset : sample + points - offset];
    const float after = profile[sample + offset < points ? sample + offset : sample + offset - points];
    change += weights[offset] * ((before - radius) + (after - radius));
  }
  const uint place = is_packed ? item / points : end;
  reshaped[(ulong)place * points + sample] = radius + change;
  if (sample == 0) means[place] = part.w + scatter_gain * part.z;
}
