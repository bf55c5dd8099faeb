/**
 * Whether tf.Cast turns a value of one element type into the same value in another.
 * It does not make TensorFlow's own types, such as strings, handles and quantized values.
 */
export const tfCastConverts = (...types: readonly (string | undefined)[]): boolean =>
  types.every((type) => type !== undefined && !type.startsWith("!"));

/** The end of a help text: the advice to cast, where that can be followed. */
export const ifCastable = (types: readonly (string | undefined)[], advice: string): string =>
  tfCastConverts(...types) ? advice : "";
