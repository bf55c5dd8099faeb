"""The prober's memory: a line of JSON before each trial and another after it, so that a crash loses nothing."""

import json


def key_of(entry):
    return json.dumps([entry["trial"], entry["op"], entry["types"], entry["attributes"]], sort_keys=True)


class Journal:
    def __init__(self, path):
        self.outcomes = {}
        if path.exists():
            for line in path.read_text().splitlines():
                entry = json.loads(line)
                self.outcomes[key_of(entry)] = entry["outcome"]
        self.file = path.open("a")

    def outcome(self, entry):
        return self.outcomes.get(key_of(entry))

    def record(self, entry, outcome, **details):
        """A later line replaces an earlier one about the same trial."""
        self.outcomes[key_of(entry)] = outcome
        print(json.dumps({**entry, "outcome": outcome, **details}), file=self.file, flush=True)
