// The definition of hi-lo, for every kernel that measures a weld:
//
//     hilo(r) = max over j of | fixed[j] - loose[(p/2 - r - j) mod p] |

/// `hilo` with one more pair of facing radii taken in. A macro, to serve vectors as well.
#define WIDEN(hilo, fixed, loose) max(hilo, fabs((fixed) - (loose)))

/// The loose end's sample that faces sample `j` of the fixed end. Needs j + step <= 4 * points.
uint facing_sample(uint j, uint step, uint points) {
  return (points / 2 + 4 * points - step - j) % points;
}

/// The better fit has the lesser hi-lo, and then the lower step.
bool beats(float hilo, uint step, float best_hilo, uint best_step) {
  return hilo < best_hilo || (hilo == best_hilo && step < best_step);
}

void keep_better(float hilo, uint step, float* best_hilo, uint* best_step) {
  if (beats(hilo, step, *best_hilo, *best_step)) {
    *best_hilo = hilo;
    *best_step = step;
  }
}

/// The number of pairs in the matrix's rows before `row`.
ulong row_start(ulong row, ulong ends) {
  return ends * row - row * (row + 1) / 2;
}

/// Needs i < j.
ulong pair_index(uint i, uint j, uint ends) {
  return row_start(i, ends) + j - i - 1;
}
