"""A GM and four players over a campaign, through the real tools, with links that come late, twice or never.

The oracle knows nothing of dots. It finds each edit by comparing stored JSON, and tracks who has heard of which.
"""

import json
from collections import Counter
from itertools import count
from random import Random
from typing import NamedTuple

from tests.support.campaign_words import ADVENTURE_NAMES, DEED_NOTES, LOOT_NAMES
from tests.support.sharing import confirm_dialog, create_link, list_keys, open_link, write_backup
from tests.support.tab import Tab

PREMADES = ("thief", "knight", "witch", "thief")
ENTRY_FIELDS = ("gear", "deed", "grant")
AWARDED_FIELDS = (*ENTRY_FIELDS, "money", "damage", "spirit")
DAY = 86_400_000


class Event(NamedTuple):
    """One device's change to one field. `seen` has the numbers of the events that it had heard of."""

    number: int
    device: str
    field: tuple
    before: object
    after: object
    seen: frozenset


class Message(NamedTuple):
    """A link on its way, with the events that it tells of, by character id."""

    link: str
    receiver: Device
    events: dict
    is_from_player: bool


def read_fields(data):
    """Return the fields of a character's stored JSON that the simulation changes."""
    levels = [level.get("picks", []) for level in data.get("levels", [])]
    fields = {("level",): data.get("level"), ("damage",): data.get("play", {}).get("damage", 0)}
    fields["spirit",] = data.get("honour", {}).get("spirit")
    fields["notes",] = data.get("notes", "")
    fields["packs",] = [pack["prices"] for pack in data.get("packs", []) if "prices" in pack]
    if isinstance(data.get("money"), list):
        fields["money",] = sum(money.get("amount", 0) for money in data["money"])
    for number, level in enumerate(data.get("levels", []), 1):
        choices = [pick for pick in levels[number - 1] if "id" not in pick], level.get("attribute")
        fields["levels", number] = choices if any(choices) else None
    for item in data.get("gear", []):
        fields["gear", item["name"]] = fields.get(("gear", item["name"]), 0) + item.get("quantity", 1)
    deeds = Counter(entry.get("adventure") for entry in data.get("honour", {}).get("log", []))
    grants = Counter(pick["id"] for picks in levels for pick in picks if "id" in pick)
    fields |= {("deed", name): total for name, total in deeds.items()}
    fields |= {("grant", name): total for name, total in grants.items()}
    return {field: value for field, value in fields.items() if value is not None}


class Device:
    def __init__(self, name, seed):
        self.name, self.tab = name, Tab("characters", seed=seed, replica=name)
        self.known_events = {}  # by character id
        self.backup = None

    def list_characters(self):
        """Return the key and the stored JSON of each character, by id."""
        records = ((key, json.loads(self.tab.storage[key][0])["character"]) for key in list_keys(self.tab))
        return {data["id"]: (key, data) for key, data in records}

    def get_key(self, character_id):
        return self.list_characters()[character_id][0]

    def read_all_fields(self):
        return {character_id: read_fields(data) for character_id, (_, data) in self.list_characters().items()}

    def open_character(self, character_id, page):
        return self.tab.visit(page).send("shell.open_character", key=self.get_key(character_id))


class Campaign:
    """Run with `play`. `faults` lists what went wrong, and `counts` what happened."""

    def __init__(self, seed):
        self.rng, self.now = Random(seed), 1_800_000_000_000
        self.gm = Device("gm", seed)
        self.devices = {}  # each character's devices, by its id
        self.events, self.messages, self.acknowledged = {}, [], {}
        self.faults, self.counts = [], Counter()
        self._numbers, self._seed = count(), seed
        self._adventure_names, self._loot_names = ADVENTURE_NAMES[::-1], {}

    def _advance_clock(self, device):
        self.now = device.tab.now = max(self.now, device.tab.now) + self.rng.randint(1, 600) * 1000

    def edit(self, device, act):
        """Call `act`, record each field that it changes on `device`, and return those events."""
        self._advance_clock(device)
        before, events = device.read_all_fields(), []
        act()
        for character_id, fields in device.read_all_fields().items():
            old_fields, known = before.get(character_id, {}), device.known_events.setdefault(character_id, set())
            seen = frozenset(known)
            for field in {**old_fields, **fields}:
                if old_fields.get(field) != fields.get(field):
                    events.append(
                        Event(next(self._numbers), device.name, field, old_fields.get(field), fields.get(field), seen)
                    )
                    self.events.setdefault(character_id, {})[events[-1].number] = events[-1]
                    known.add(events[-1].number)
        return events

    def _create_message(self, sender, receiver, character_id):
        link = create_link(sender.tab, key=sender.get_key(character_id))
        return Message(link, receiver, {character_id: set(sender.known_events[character_id])}, sender is not self.gm)

    def _post(self, message):
        fate = self.rng.random()
        self.messages += [message] * (0 if fate < 0.08 else 2 if fate < 0.2 else 1)

    def _check_question(self, message, key):
        """A question needs a change to its field on each side that the other has not heard of."""
        path = key.split("/")
        field = ("levels", int(path[1])) if path[0] == "levels" and len(path) > 1 else (path[-1],)
        for character_id, incoming in message.events.items():
            local, events = message.receiver.known_events.get(character_id, set()), self.events[character_id]
            if all(
                any(events[number].field == field for number in side) for side in (local - incoming, incoming - local)
            ):
                return
        self.faults.append(f"{message.receiver.name} was asked about {key}, which only one side changed")

    def deliver(self, message):
        device = message.receiver
        self._advance_clock(device)
        tab = open_link(device.tab.visit("party" if device is self.gm else "characters"), message.link)
        controls = (control for control in tab.html.controls if control.action == "imports.choose_side")
        keys = {list(control.arguments.values())[1] for control in controls}
        for key in keys:
            self._check_question(message, key)
            self.counts[f"asked about {key.split('/')[-1] if 'levels' not in key else 'a level'}"] += 1
        group = "player's links to the GM" if device is self.gm else "other links"
        self.counts.update({group: 1, f"{group} that asked": bool(keys)})
        confirm_dialog(tab)
        for character_id in message.events.keys() & device.list_characters().keys():
            device.known_events.setdefault(character_id, set()).update(message.events[character_id])
            if device is self.gm:
                self.acknowledged.setdefault(character_id, set()).update(message.events[character_id])

    def _deliver_some(self):
        """Deliver most of the links that are on their way, in any order. The rest come later."""
        self.rng.shuffle(self.messages)
        due_count = sum(self.rng.random() < 0.8 for _ in self.messages)
        due, self.messages = self.messages[:due_count], self.messages[due_count:]
        for message in due:
            self.deliver(message)

    def _gather_party(self):
        for number, premade in enumerate(PREMADES):
            device = Device(f"phone{number}", self._seed)
            self.edit(device, lambda: device.tab.visit("build").send("build.open_premade", premade=premade))  # noqa: B023
            [character_id] = device.list_characters()
            self.edit(device, lambda: self.change_money(device.tab, 500))  # noqa: B023
            self.devices[character_id] = [device, *([Device("laptop", self._seed)] if number == 0 else [])]
            self._loot_names[character_id] = [f"{name} {mark}" for mark in "CBA" for name in LOOT_NAMES]
            for receiver in (self.gm, *self.devices[character_id][1:]):
                self.deliver(self._create_message(device, receiver, character_id))

    def change_money(self, tab, amount):
        tab.send("inventory.change_money", fields={"amount": amount, "currency": "silver"})

    def _add_loot(self, tab, character_id):
        tab.send("inventory.open", kind="gear").submit("inventory.save", name=self._loot_names[character_id].pop())

    def _restore_version(self, device, character_id):
        tab = device.open_character(character_id, "build").send("roster.open_versions")
        controls = [control for control in tab.html.controls if control.action == "roster.restore_version"]
        if not controls:
            return
        control = self.rng.choice(controls[:3])
        for event in self.edit(device, lambda: tab.send(control.action, **control.arguments)):
            others = (other for other in self.events[character_id].values() if other.device == self.gm.name)
            if (
                event.field[0] in ENTRY_FIELDS
                and not event.after
                and any(other.field == event.field for other in others)
            ):
                self.faults.append(f"a restore on {device.name} removed {event.field}")
        tab.send("shell.close_dialog")

    def _restore_backup(self, device, character_id):
        """Delete the character for good, and bring it back from an older backup."""
        content, known_events = device.backup
        device.tab.visit("characters").send("roster.delete", key=device.get_key(character_id)).send("roster.empty_bin")
        confirm_dialog(device.tab.open_files(content))
        device.known_events = {character_id: set(known_events)}

    def _play_adventure(self, character_id, number):
        rng, device = self.rng, self.rng.choice(self.devices[character_id])
        tab = device.open_character(character_id, "play")
        actions = [
            (0.7, lambda: self._add_loot(tab, character_id)),
            (0.6, lambda: self.change_money(tab, rng.choice([-5, -2, 3, 8, 12]))),
            (0.5, lambda: tab.send("play.change_vitality", amount=str(rng.randint(1, 4)), heal=rng.random() < 0.5)),
            (0.1, lambda: tab.fill("notes", f"{tab.character.notes}\nClue {next(self._numbers)}.".strip())),
        ]
        for chance, act in actions:
            if rng.random() < chance and self.edit(device, act) and rng.random() < 0.1:
                self.edit(device, lambda: tab.send("shell.undo"))
        if tab.character.current_level < min(9, 1 + number // 5):
            self.edit(device, lambda: tab.send("build.level_up").send("generate.finish"))
        if tab.html.find_element("rule-update") and rng.random() < 0.5:
            self.edit(device, lambda: confirm_dialog(tab.send("rule_update.open")))
        if rng.random() < 0.06:
            self._restore_version(device, character_id)
        if rng.random() < 0.15:
            device.backup = write_backup(device.tab.storage), set(device.known_events[character_id])
        elif device.backup and rng.random() < 0.03:
            self._restore_backup(device, character_id)
        for receiver in (self.gm, *self.devices[character_id]):
            if receiver is not device and rng.random() < 0.7:
                self._post(self._create_message(device, receiver, character_id))

    def _change_gm_copy(self, character_id):
        gm, rng = self.gm, self.rng
        if rng.random() < 0.15:
            subject, amount = gm.get_key(character_id), str(rng.randint(1, 6))
            self.edit(gm, lambda: gm.tab.visit("party").send("play.change_vitality", subject=subject, amount=amount))
        if rng.random() < 0.25:
            self.edit(gm, lambda: self._add_loot(gm.open_character(character_id, "play"), character_id))
            self.edit(gm, lambda: self.change_money(gm.tab, rng.randint(1, 20)))
        if rng.random() < 0.04:
            pick = json.dumps({"type": "adjust", "name": "points", "amount": 1})
            self.edit(gm, lambda: gm.open_character(character_id, "build").send("build.buy", level=1, pick=pick))
        if rng.random() < 0.05:
            self._post(self._create_message(gm, rng.choice(self.devices[character_id]), character_id))

    def _end_adventure(self):
        gm, rng, adventure = self.gm, self.rng, self._adventure_names.pop()
        keys, fields = [gm.get_key(character_id) for character_id in self.devices], {"adventure": adventure}
        for key in keys:
            fields |= {f"{rng.choice(['honour'] * 3 + ['corruption'])}@{key}": rng.randint(1, 6), f"spirit@{key}": 10}
            fields |= {f"note@{key}": rng.choice(DEED_NOTES)} if rng.random() < 0.2 else {}
        self.edit(gm, lambda: gm.tab.visit("party").send("group_honour.resolve", keys=keys, fields=fields))
        link = create_link(gm.tab, "share.open_awards", keys=keys, adventure=adventure)
        self.counts["longest award link"] = max(self.counts["longest award link"], len(link))
        for character_id, devices in self.devices.items():
            unsent = gm.known_events[character_id] - self.acknowledged[character_id]
            numbers = {number for number in unsent if self.events[character_id][number].field[0] in AWARDED_FIELDS}
            self._post(Message(link, rng.choice(devices), {character_id: numbers}, False))

    def _change_rules(self):
        gm = self.gm
        gm.tab.visit("house-rules").fill("prices-boost", str(self.rng.randint(1, 5)))
        self.edit(gm, lambda: gm.tab.visit("party").send("party.apply_rules"))
        link = create_link(gm.tab, "share.open_campaign")
        for devices in self.devices.values():
            self._post(Message(link, self.rng.choice(devices), {}, False))

    def _exchange_everything(self):
        for character_id, devices in self.devices.items():
            for sender, receiver in [
                *((device, self.gm) for device in devices),
                *((self.gm, device) for device in devices),
            ]:
                self.deliver(self._create_message(sender, receiver, character_id))

    def _check_field(self, field, events, actual):
        """Return what is wrong with the `actual` final value of `field`, given all `events` on it."""
        latest = [event for event in events if not any(event.number in other.seen for other in events)]
        if field[0] == "money":
            expected = sum(event.after - (event.before or 0) for event in events)
            return actual != expected and f"money is {actual}, not {expected}"
        if field[0] in ENTRY_FIELDS:
            expected = max(event.after or 0 for event in latest)
            return (
                actual or 0
            ) != expected and f"{field[0]} {'doubled' if (actual or 0) > expected else 'lost'}: {field[1]}"
        if field[0] == "notes":
            lines = {line for event in latest for line in event.after.splitlines()}
            return sorted(actual.splitlines()) != sorted(lines) and f"notes are {actual!r}, not {lines}"
        return actual not in [event.after for event in latest] and f"{field} went back to {actual}"

    def _check_result(self):
        for character_id, devices in self.devices.items():
            copies = [device.read_all_fields()[character_id] for device in (self.gm, *devices)]
            if any(copy != copies[0] for copy in copies):
                self.faults.append(f"the copies of {character_id} differ")
            events = [self.events[character_id][number] for number in sorted(self.gm.known_events[character_id])]
            for field in {event.field for event in events} | copies[0].keys():
                field_events = [event for event in events if event.field == field]
                self.faults += filter(None, [self._check_field(field, field_events, copies[0].get(field))])
            self.counts["items of loot"] += sum(field[0] == "gear" for field in copies[0])

    def play(self, adventure_count):
        self._gather_party()
        for number in range(adventure_count):
            self.now += 7 * DAY
            for character_id in self.devices:
                self._play_adventure(character_id, number)
            self._deliver_some()
            for character_id in self.devices:
                self._change_gm_copy(character_id)
            if number % 12 == 5:
                self._change_rules()
            self._end_adventure()
            self._deliver_some()
        self._exchange_everything()
        self._check_result()
        return self
