export * from "../passes/example.ts";
