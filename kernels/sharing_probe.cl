// Writes a pattern that OpenGL must be able to read back before sharing is trusted.

kernel void write_pattern(uint side, global uint* buffer, write_only image2d_t texture) {
  const uint at = (uint)get_global_id(0);
  if (at >= side * side) return;
  buffer[at] = (at + 1) * 2654435761u;
  write_imagef(texture, (int2)(at % side, at / side), convert_float4(as_uchar4(buffer[at])) / 255.0f);
}
