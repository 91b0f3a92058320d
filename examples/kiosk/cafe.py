#!/usr/bin/env python3
"""Keeps cafe.json live: it adds up an order, and moves the gauges. The figures are made up."""

import random
import time

import link

CENTS = {"espresso": 240, "flat_white": 360, "cold_brew": 390, "chai_latte": 380, "jasmine_tea": 290,
         "orange_juice": 350, "hot_chocolate": 370, "cinnamon_bun": 320, "berry_tart": 430,
         "soup_of_the_day": 650}
MOST = {"wait": 15, "seats": 40, "buns": 40}


class Cafe:
    def start(self):
        self.order, self.due = [], 0
        self.readings = {"wait": 4, "seats": 24, "buns": 32}
        return self.show_order("Nothing yet")

    def tick(self):
        if time.monotonic() < self.due:
            return []
        self.due = time.monotonic() + 5
        gauge = random.choice(list(MOST))
        reading = self.readings[gauge] = min(max(self.readings[gauge] + random.randint(-4, 4), 1), MOST[gauge])
        return [{"set": f"{gauge}.figure", "text": str(reading)},
                {"set": gauge, "tween": {"to": {"value": reading / MOST[gauge]}, "duration": 0.8}}]

    def handle(self, event):
        tapped = event["id"] if event["event"] == "tap" else None
        if tapped in CENTS:
            self.order.append(tapped)
        elif tapped in ("clear", "pay"):
            self.order = []
        else:
            return []
        return self.show_order("Thank you! Please pay at the till." if tapped == "pay" else "Nothing yet")

    def show_order(self, when_empty):
        names = ", ".join(item.replace("_", " ") for item in self.order).capitalize()
        total = f"€{sum(CENTS[item] for item in self.order) / 100:.2f}"
        return [{"set": "order", "text": names or when_empty},
                {"set": "total", "text": total if self.order else "Your order"},
                {"set": "clear", "enabled": bool(self.order)},
                {"set": "pay", "enabled": bool(self.order)}]


if __name__ == "__main__":
    link.run(Cafe)
