#!/usr/bin/env python3
"""Keeps board.json live. To show real trains, replace timetable()."""

import time
import unicodedata

import link

ROUTES = [
    ("IC", "#e5484d", ["Utrecht", "Schiphol", "Amsterdam"]),
    ("S1", "#30a46c", ["Exhibition Centre", "Terminal 2", "Airport"]),
    ("EC", "#8e4ec6", ["Mannheim", "Basel", "Zürich"]),
    ("R7", "#0090ff", ["Market Square", "Ferry Pier", "Old Harbour"]),
    ("IC", "#e5484d", ["Hamburg", "Odense", "København"]),
    ("S4", "#f76b15", ["Museum", "Botanic Garden", "University"]),
    ("EC", "#8e4ec6", ["Berlin", "Wrocław", "Kraków"]),
]
PILLS = {"boarding": "#4ade9b", "on_time": "#4ade9b1c", "late": "#ffc53d24"}


def timetable(minute):
    """The trains of the next hour, by id. Times are in minutes since 1970."""
    trains = {}
    for number in range(minute // 3 + 1, minute // 3 + 21):
        line, color, stops = ROUTES[number % len(ROUTES)]
        if number * 3 - minute <= 3:
            status = ("boarding", "Boarding")
        elif number % 5 == 0:
            status = ("late", f"{number % 7 + 2} min late")
        else:
            status = ("on_time", "On time")
        trains[f"train{number}"] = dict(
            time=number * 3, line=line, color=color, stops=stops,
            platform=str(number * 5 % 12 + 1), status=status)
    return trains


def clock(minute):
    return time.strftime("%H:%M", time.localtime(minute * 60))


def plain(words):
    """Without case or accents, so that "zur" finds Zürich."""
    return "".join(c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c))


def text(style, words, **more):
    return {"type": "text", "style": style, "text": words, **more}


def row(name, train):
    *via, destination = train["stops"]
    return {"id": name, "type": "button", "style": "row", "children": [
        text("time", clock(train["time"])),
        {"type": "card", "style": "chip", "color": train["color"], "children": [text("line", train["line"])]},
        {"type": "compound", "style": "place", "children": [
            text("destination", destination), text("via", " · ".join(via))]},
        {"type": "card", "style": "sign", "children": [text("platform", train["platform"])]},
        {"id": f"{name}.pill", "type": "card", "style": "pill", "children": [
            {"id": f"{name}.status", "type": "text"}]}]}


def details(train):
    stops = [{"type": "compound", "style": "stop", "children": [
        text("stop_time", clock(train["time"] + 14 * place)),
        {"type": "ellipse", "style": "stop_dot"},
        text("stop_name", stop)]} for place, stop in enumerate(["Central Station", *train["stops"]])]
    return [{"set": "details.destination", "text": train["stops"][-1]},
            {"set": "details.time", "text": clock(train["time"])},
            {"set": "details.platform", "text": train["platform"]},
            {"set": "details.status", "text": train["status"][1]},
            {"set": "details.stops", "children": stops}]


class Board:
    def start(self):
        self.minute, self.trains = None, {}
        return [{"set": "trains", "children": []}, *self.reset(), *self.tick()]

    def reset(self):
        self.wanted, self.used = "", None
        return [{"set": "search", "text": "", "focus": False}, {"set": "trains", "scroll": [0, 0]}]

    def tick(self):
        if self.used and time.monotonic() - self.used > 30:  # Whoever was using it has gone.
            return self.reset() + self.filter()
        minute = int(time.time() // 60)
        if minute == self.minute:
            return []
        shown, self.minute, self.trains = self.trains, minute, timetable(minute)
        changes = [{"set": "clock", "text": clock(minute)}]
        changes += [{"remove": name} for name in shown if name not in self.trains]
        for name, train in self.trains.items():
            if name not in shown:
                changes.append({"add": row(name, train), "to": "trains"})
            # Setting what is already there repaints nothing, so there is no need to compare.
            style, words = train["status"]
            changes += [{"set": f"{name}.pill", "color": PILLS[style]},
                        {"set": f"{name}.status", "style": style, "text": words}]
        return changes + self.filter()

    def filter(self):
        found = {name: self.wanted in plain(" ".join(train["stops"])) for name, train in self.trains.items()}
        changes = [{"set": name, "visible": visible} for name, visible in found.items()]
        return changes + [{"set": "nothing", "visible": not any(found.values())}]

    def handle(self, event):
        self.used = time.monotonic()
        if event["event"] == "tap" and event["id"] in self.trains:
            return details(self.trains[event["id"]])
        if event["event"] == "change":
            self.wanted = plain(event["text"].strip())
            return [{"set": "pages", "page": "departures"}, *self.filter()]
        return []


if __name__ == "__main__":
    link.run(Board)
