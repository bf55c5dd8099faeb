import { MESH } from "../../dialects/sdy/attributes.ts";
import { faultFinding } from "../checks/sdy/fault.ts";
import { meshFault } from "../checks/sdy/meshes.ts";
import { examplePair } from "../example.ts";
import { defineRule } from "../rule.ts";

export const sdyMesh = defineRule({
  id: "op/sdy-mesh",
  severity: "error",
  stage: "verifier",
  summary: "A mesh needs axes with distinct names and positive sizes, and one device for each position.",
  why: "Every sharding is read against its mesh, so Shardy rejects a malformed one while it parses it.",
  references: ["shardy:shardy/dialect/sdy/ir/verifiers.cc"],
  examples: examplePair((ids) => `sdy.mesh @mesh = <["data"=2], device_ids=[${ids}]>`, "2, 0", "1, 0"),
  checks: {
    "sdy.mesh": (op) => {
      const mesh = MESH.read(op.attribute("mesh").attribute);
      return mesh && faultFinding(op, `the mesh @${op.attribute("sym_name").string}`, meshFault(mesh));
    },
  },
});
