import { deviceCount, type Mesh } from "../../../ast/sharding.ts";
import { firstGap } from "../../../ast/sizes.ts";
import { memoize } from "../../../collections/memoize.ts";
import { counted } from "../../../diagnostics/wording.ts";
import { type Fault, firstFault } from "./fault.ts";

function devicesFault(mesh: Mesh): Fault | undefined {
  const [{ axes, deviceIds }, count] = [mesh, deviceCount(mesh)];
  const negative = deviceIds.find((id) => id < 0);
  if (negative !== undefined) return [`has the negative device id ${negative}`, "number the devices from 0"];
  if (deviceIds.length > 0 && deviceIds.length !== count) {
    const problem = `lists ${counted(deviceIds.length, "device")}, but its axes make ${count}`;
    return [problem, "list one device for each position, or leave out device_ids"];
  }
  const ids = new Set(deviceIds);
  const missing = axes.length > 0 && ids.size > 0 ? (firstGap(ids) ?? ids.size) : count;
  if (missing >= count) return undefined;
  return [`leaves out device ${missing}`, `list each id from 0 to ${count - 1} once`];
}

export const meshFault = memoize((mesh: Mesh): Fault | undefined => {
  const names = new Set<string>();
  const inAxes = firstFault(mesh.axes, ({ name, size }) => {
    if (size < 1) return [`gives the axis "${name}" the size ${size}`, "give each axis a size of at least 1"];
    if (names.has(name)) return [`has two axes named "${name}"`, "rename one"];
    names.add(name);
    return undefined;
  });
  return inAxes ?? devicesFault(mesh);
});
