/** The full names of these ops in both StableHLO and MHLO. */
export const hlo = (...names: string[]): string[] => names.flatMap((name) => [`stablehlo.${name}`, `mhlo.${name}`]);

/** The names of ops in one dialect. */
export const inDialect = (dialect: string, ...names: string[]): string[] => names.map((name) => `${dialect}.${name}`);
