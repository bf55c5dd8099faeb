"""Writes what was found about one builtin as a row of the table. `src/targets/kernel-table.ts` describes the format."""

import json
from collections import defaultdict

from parameters import NARROW, demands
from search import alphabets_of, search


def boxes(combinations, alphabets):
    """Joins combinations that differ in one slot, from the last slot to the first."""
    joined = [tuple(frozenset([name]) for name in each) for each in combinations]
    for at in reversed(range(len(alphabets))):
        sets = defaultdict(frozenset)
        for box in joined:
            sets[box[:at], box[at + 1 :]] |= box[at]
        joined = [(*before, names, *after) for (before, after), names in sets.items()]

    def text(names, alphabet):
        lacking = [name for name in alphabet if name not in names]
        if len(lacking) < len(names) / 2:
            return "-".join(["*", *lacking])
        return "|".join(name for name in alphabet if name in names)

    return [" ".join(map(text, box, alphabets)) for box in joined]


def slot_rows(example):
    places = [{"operands": positions} for positions in example.operand_positions()]
    places += [{"results": [at]} for at in range(len(example.results))]
    marks = [{"variadic": slot.is_variadic, "index": slot.is_index, "data": slot.group == "T"} for slot in example.slots]
    return [place | {name: True for name in mark if mark[name]} for place, mark in zip(places, marks)]


def row_of(trials, types, exhaustive_slots):
    verdicts = search(trials, types, exhaustive_slots)
    alphabets = alphabets_of(trials.example, types)
    row = {"slots": slot_rows(trials.example), "runs": boxes(verdicts, alphabets)}
    for verdict in ("sound", "retyped", "wrong"):
        row[verdict] = boxes([each for each in verdicts if verdicts[each] == verdict], alphabets)
    by_demands = defaultdict(list)
    for combination, verdict in verdicts.items():
        if verdict == "sound" and set(combination) & set(NARROW) and (found := demands(trials, combination)):
            by_demands[json.dumps(found)].append(combination)
    row["demands"] = [{"types": boxes(each, alphabets), **json.loads(found)} for found, each in by_demands.items()]
    return {name: value for name, value in row.items() if value}
