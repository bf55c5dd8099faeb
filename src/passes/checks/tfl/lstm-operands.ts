// The positions of an LSTM's operands. The first of each list belongs to the input gate, which may be left out.

export const INPUT_WEIGHTS = [1, 2, 3, 4] as const;
export const RECURRENT_WEIGHTS = [5, 6, 7, 8] as const;
export const PEEPHOLES = [9, 10, 11] as const;
export const BIASES = [12, 13, 14, 15] as const;
export const PROJECTION_WEIGHTS = 16;
export const PROJECTION_BIAS = 17;
export const CELL_STATE = 19;
export const LAYER_NORMS = [20, 21, 22, 23] as const;

/** In a bidirectional LSTM, the backward weights and biases stand this far behind the forward ones. */
export const BACKWARD_OFFSET = 17;
