"""Small tables around one column of given cells."""

import csv

from jinlin.core import open_table

DEBITS = ["(400)", "120", "(35)", "900"]
WATTS = ["40W", "60W", "9W", "100W"]
DOLLARS = ["$988", "$893", "$120", "$45"]
COMMAS = ["1,125", "0,5", "2,25", "1,75"]
YEARLY = ["26 L/year", "52 L/year", "10 L/year", "3 L/year"]
PLAIN = ["12", "30", "45", "80"]
WIDE = ["50", "400", "1250", "2500"]


def saved(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    return path


def table_with(folder, cells, heading="x"):
    rows = [[cell, row * 7 % 5, "ab"[row % 2]] for row, cell in enumerate(cells)]
    return open_table(
        saved(folder / "t.csv", [[heading, "other", "label"], *rows]), use=[heading], classic=True
    )
