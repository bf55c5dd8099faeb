"""Finds the combinations of types that a kernel takes, and whether it computes the same numbers with each."""

from collections import Counter
from itertools import chain, islice, product

from trials import agree

# A kernel that ignores many slots would otherwise be tried in every combination of them.
MOST_STARTS = 100
# A slot that runs in more types than this is one that the kernel does not check. The search does not go on from it.
MOST_CHECKED_TYPES = 8


def storage_of(name):
    return name.removeprefix("q")


def alphabets_of(example, types):
    return [[each for each in types if each[0] != "q" or not slot.is_index] for slot in example.slots]


def combination_of(example, choice):
    *others, last = (choice.get(slot.group, slot.default) for slot in example.slots)
    return (*others, choice.get("result", last))


def neighbours(example, alphabets, combination):
    """Each differs in one slot, or in one group other than the data. Comes with the first slot that differs."""
    groups = {slot.group for slot in example.slots} - {"T"}
    moves = [[at] for at in range(len(combination))]
    moves += [[at for at, slot in enumerate(example.slots) if slot.group == group] for group in sorted(groups)]
    for move in moves:
        for name in alphabets[move[0]]:
            yield move[0], tuple(name if at in move else old for at, old in enumerate(combination))


def judge(known, found):
    """Holds a result against that of a sound combination with the same numbers in other types."""
    if found.is_retyped:
        return "retyped"
    if not known or known.real is None or found.real is None:
        return "unjudged"
    return "sound" if agree(known, found) else "wrong"


def seed_verdicts(example, types, run):
    """The combinations that are meant to work, and those with one type in all the data."""
    meant = product(types, types) if example.converts else [combination_of(example, each) for each in example.seeds]
    swept = {name: combination_of(example, {"T": name}) for name in types}
    [(_, usual)] = run([swept[example.usual_type]])
    verdicts = {}
    for name, (combination, found) in zip(swept, run(list(swept.values()))):
        if found:
            # A boolean cannot hold the sample numbers.
            verdict = judge(None if example.reads_storage or name == "i1" else usual, found)
            # A kernel that misreads f16 checks no type, so that running says nothing of the later ones.
            is_checked = verdicts.get(swept["f16"]) != "wrong"
            verdicts[combination] = "sound" if verdict == "unjudged" and is_checked else verdict
    for combination, found in run([each for each in meant if set(each) <= set(types)]):
        if found:
            verdicts[combination] = "retyped" if found.is_retyped else "sound"
    return verdicts


def search(trials, types, exhaustive_slots):
    """For each combination that runs: `sound`, `wrong`, `retyped` or `unjudged`.

    An op with more than `exhaustive_slots` slots is searched only outwards from the combinations that work.
    """
    example = trials.example
    alphabets = alphabets_of(example, types)

    def run(combinations):
        return zip(combinations, trials.run([trials.typed(each) for each in combinations]))

    verdicts = seed_verdicts(example, types, run)
    sound, relabelled = [each for each, verdict in verdicts.items() if verdict == "sound"], []
    for start in islice(chain(sound, relabelled), MOST_STARTS):
        [(_, known)] = run([start])
        is_yardstick = verdicts[start] == "sound" and not example.reads_storage
        moves = {moved: at for at, moved in neighbours(example, alphabets, start) if moved not in verdicts}
        running = {moved: found for moved, found in run(list(moves)) if found}
        counts = Counter(moves[moved] for moved in running)
        for moved, found in running.items():
            at = moves[moved]
            # Between a plain integer and a quantized one, a kernel that works on the stored numbers is not at fault.
            is_relabelled = storage_of(start[at]) == storage_of(moved[at]) and example.slots[at].group not in "WV"
            verdicts[moved] = judge(known if is_yardstick and not is_relabelled else None, found)
            if counts[at] > MOST_CHECKED_TYPES:
                # Misread bytes may give the right answer by chance.
                verdicts[moved] = verdicts[moved].replace("sound", "unjudged")
            elif is_relabelled:
                relabelled.append(moved)
            elif verdicts[moved] == "sound":
                sound.append(moved)
    if len(alphabets) <= exhaustive_slots:
        for each, found in run([each for each in product(*alphabets) if each not in verdicts]):
            if found:
                verdicts[each] = judge(None, found)
    return verdicts
