"""Finds what a kernel demands of scales and zero points, by changing them while the real numbers stay the same."""

from search import judge

NARROW = ("qi4", "qi8", "qu8", "qi16")


def with_zero_point(_, typed):
    return typed._replace(zero_point=typed.zero_point + (1 if typed.storage == "i4" else 5))


def with_finer_scale(_, typed):
    return typed._replace(scales=tuple(scale / 2 for scale in typed.scales))


def with_zero_scale(_, typed):
    return typed._replace(scales=(0,) * len(typed.scales))


def with_unstorable_zero_point(_, typed):
    return typed._replace(zero_point=1 << 16)


def with_channel_scales(slot, typed):
    """Weights keep one value in all their scales, so that the scale of the bias still fits."""
    shape, scale = slot.shapes[0], typed.scales[0]
    factors = (1, 1) if slot.group in "WV" else (1, 0.5)
    return typed._replace(scales=tuple(scale * factors[at % 2] for at in range(shape[slot.axis] if shape else 1)))


def demands(trials, combination):
    """By kind of demand, then by slot: whether breaking it is `refused` or gives a `wrong` result."""
    slots, usual = trials.example.slots, trials.typed(combination)
    quantized = [at for at, name in enumerate(combination) if name in NARROW]
    # A table that is only looked up in is data too.
    groups = "T" if trials.example.is_layer or any(slot.group == "B" for slot in slots) else "TW"
    data = [at for at in quantized if slots[at].group in groups]
    [known] = trials.run([usual])

    def fault(change, changed):
        types = tuple(change(slots[at], typed) if at in changed else typed for at, typed in enumerate(usual))
        [found] = trials.run([types])
        return {"wrong": "wrong"}.get(judge(None if trials.example.reads_storage else known, found)) if found else "refused"

    def faults(change, among):
        return {at: outcome for at in among if (outcome := fault(change, [at]))}

    def refusals(change, among):
        """For a change after which no numbers could be right."""
        return {at: outcome for at, outcome in faults(change, among).items() if outcome == "refused"}

    def shared(change):
        """What breaks one tensor alone, and not all the data together, must be the same in them."""
        if len(data) < 2 or fault(change, data):
            return {}
        # A minimum hides an operand that has grown, so each is also the one that stays.
        outcomes = {at: fault(change, [at]) or fault(change, set(data) - {at}) for at in data}
        return {at: outcome for at, outcome in outcomes.items() if outcome}

    same_zero_point = shared(with_zero_point)
    fixed = [at for at in quantized if at == len(trials.example.operands) and trials.example.fixed]
    symmetric = [at for at in quantized if usual[at].zero_point == 0 and at not in [*same_zero_point, *fixed]]
    no_zero_point = faults(with_zero_point, symmetric)
    free = [at for at in data if at not in [*no_zero_point, *same_zero_point, *fixed]]
    found = {
        "sameScale": shared(with_finer_scale),
        "sameZeroPoint": same_zero_point,
        "noZeroPoint": no_zero_point,
        "fixedZeroPoint": refusals(with_zero_point, fixed),
        "storableZeroPoint": refusals(with_unstorable_zero_point, free),
        "positiveScale": refusals(with_zero_scale, quantized),
        "oneScale": faults(with_channel_scales, quantized),
    }
    return {kind: by_slot for kind, by_slot in found.items() if by_slot}
