/** Names one of several scales or zero points, and is empty for a lone one. */
export const ofChannel = (channel: number, count: number): string => (count > 1 ? ` of channel ${channel}` : "");

export const REFUSED = "the TFLite interpreter refuses this op";
